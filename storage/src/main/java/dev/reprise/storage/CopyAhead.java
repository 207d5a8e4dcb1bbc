package dev.reprise.storage;

import dev.reprise.seam.Region;
import dev.reprise.seam.Scannable;
import dev.reprise.seam.Scanner;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;

/**
 * Readies a region for the pause while the program runs. It borrows room for what the pause will have to copy, and if
 * that is too little, it stores chunks that are at rest, which the pause then finds unchanged.
 */
final class CopyAhead {
    /** Room for what changes between the last look and the pause, in chunks. */
    private static final int SLACK = 64;
    /** The program may have to wait for a batch. */
    private static final int LARGEST_BATCH = (int) ((4L << 30) / Scannable.CHUNK_BYTES);

    private static final int MOST_ROUNDS = 10;
    /** The rounds together store at most this many times what was missing at first. */
    private static final int MOST_TIMES_STORED = 3;
    /** A chunk that stays the same for this long is taken to be at rest. */
    private static final Duration REST = Duration.ofMillis(100);

    private final Contents contents;
    private final ChunkIndex index;
    private final StoredRegion survey;
    private final List<ChunkIndex.Added> stored = new ArrayList<>();

    /** Whether the file system keeps the room of stale chunks, so that each round would add to the store. */
    private volatile boolean wastesRoom;

    CopyAhead(Contents contents, long size) {
        this.contents = contents;
        index = contents.sharing.index;
        survey = StoredRegion.shareable(size, contents.scratch);
    }

    void run(Scanner scanner, BooleanSupplier isHurried) throws IOException {
        int count = survey.chunkCount;
        if (index.isEmpty() && scanner.borrow(count) >= count) {
            return;
        }
        int[] missing = look(scanner);
        // With room for all, the pause copies all. That is quicker than digesting first only if most has changed.
        int room = scanner.borrow(missing.length > count / 2 ? count : Math.min(count, 2 * missing.length + SLACK));
        long allowed = (long) MOST_TIMES_STORED * missing.length;
        boolean isMostlyAtRest = false;
        BooleanSupplier mustEnd = () -> isHurried.getAsBoolean() || scanner.isRecalled() || wastesRoom;
        for (int round = 0;
                round < MOST_ROUNDS && room > 0 && !fits(missing, room) && !mustEnd.getAsBoolean();
                round++) {
            // The wait is time for more to change, so it is not repeated where it finds little.
            int[] atRest = isMostlyAtRest ? missing : atRest(scanner);
            isMostlyAtRest = atRest.length >= missing.length - missing.length / 8;
            allowed -= atRest.length;
            if (atRest.length < missing.length / 8 || allowed < 0) {
                break;
            }
            int batch = Math.min(room, LARGEST_BATCH);
            for (int from = 0; from < atRest.length && !mustEnd.getAsBoolean(); from += batch) {
                store(scanner, Arrays.copyOfRange(atRest, from, Math.min(atRest.length, from + batch)));
            }
            int before = missing.length;
            missing = mustEnd.getAsBoolean() ? missing : look(scanner);
            if (missing.length > before - before / 8) {
                break;
            }
        }
    }

    private boolean fits(int[] missing, int room) {
        return room >= survey.chunkCount || missing.length <= room - room / 4;
    }

    /** Returns the chunks that would have to be stored now. */
    private int[] look(Scanner scanner) throws IOException {
        scanner.digest(survey.requireDigests().bytes);
        clearUses();
        int[] missing = contents.missing(survey);
        discardStale();
        return missing;
    }

    /** The missing chunks that are the same a little after the last look. */
    private int[] atRest(Scanner scanner) throws IOException {
        Digests now = survey.requireDigests();
        try (Scratch scratch = new Scratch()) {
            Digests before = new Digests(scratch.take(now.bytes.capacity()).put(0, now.bytes, 0, now.bytes.capacity()));
            LockSupport.parkNanos(REST.toNanos());
            return Arrays.stream(look(scanner))
                    .filter(chunk -> !now.isBlank(chunk) && now.matches(chunk, before, chunk))
                    .toArray();
        }
    }

    private void store(Scanner scanner, int[] chunks) throws IOException {
        StoredRegion batch = StoredRegion.shareable(survey.offset(chunks.length), contents.scratch);
        Digests copied = batch.requireDigests();
        Region copy = scanner.copy(chunks, copied.bytes);
        int[] still = IntStream.range(0, chunks.length)
                .filter(i -> !copied.isBlank(i) && copied.matches(i, survey.requireDigests(), chunks[i]))
                .toArray();
        contents.write(List.of(Part.chosen(copy, batch, still)));
        stored.add(index.add(batch, false));
    }

    /** Undoes what looking has done to the index. */
    void clearUses() {
        index.clearUses(stored);
    }

    /**
     * Gives back the room of chunks that were stored here and have changed since, so that copying ahead needs no larger
     * store. The region must just have been resolved.
     */
    void discardStale() throws IOException {
        if (stored.isEmpty()) {
            return;
        }
        Map<Integer, List<Chunk>> byFile = new HashMap<>();
        for (Chunk chunk : index.forgetUnused(stored)) {
            byFile.computeIfAbsent(chunk.file(), file -> new ArrayList<>()).add(chunk);
        }
        List<Crew.Task> tasks = new ArrayList<>();
        byFile.forEach((file, chunks) -> tasks.add(() -> {
            if (!contents.files.discard(file, chunks)) {
                wastesRoom = true;
            }
        }));
        contents.pipeline.runAll(Crew.shared(tasks, contents.medium.workers));
    }
}
