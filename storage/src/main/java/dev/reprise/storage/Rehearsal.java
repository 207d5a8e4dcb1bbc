package dev.reprise.storage;

import dev.reprise.seam.BufferRegion;
import dev.reprise.seam.Region;
import dev.reprise.seam.Scannable;
import dev.reprise.seam.Scanner;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * Writes a few chunks as a checkpoint would, and deletes them. A process's first checkpoint then finds the code loaded
 * and compiled, and the device ready to scan, which otherwise takes several times as long as its pause should.
 */
final class Rehearsal {
    static final String DIRECTORY = ".reprise-rehearsal";
    /** Enough for the JIT to take notice. */
    private static final int LOOKUPS = 1 << 16;

    private static final int SHARE = 64;
    private static final int COPIED_CHUNKS = 2;

    private Rehearsal() {}

    static void run(Path store, List<? extends Scannable> regions) throws IOException {
        Path directory = store.resolve(DIRECTORY);
        Libc.makeDirectory(directory);
        try (Contents contents = Contents.after(null, directory);
                Freezer freezer = new Freezer(contents)) {
            freezer.defer(0);
            freezer.take(List.of(new BufferRegion("", contents.sharing.key().bytes)));
            for (Scannable region : regions) {
                scan(region, contents);
            }
            freezer.finish();
            contents.flush();
            long[] usedBytes = Compaction.run(
                    contents, contents.files.usedBytes(contents.regions().values()));
            Manifest.Head head = new Manifest.Head("", List.of(0L), 0, Map.of("", List.of("")));
            Snapshot unused = Snapshot.written(directory, contents.seal(head, usedBytes, true));
        } finally {
            Directories.erase(directory);
        }
    }

    private static void scan(Scannable region, Contents contents) throws IOException {
        try (Scanner scanner = region.scanner(contents.sharing.key().bytes)) {
            if (scanner != null && scanner.borrow(COPIED_CHUNKS) >= COPIED_CHUNKS) {
                StoredRegion stored =
                        StoredRegion.shareable((long) COPIED_CHUNKS * Scannable.CHUNK_BYTES, contents.scratch);
                int[] chunks = Selection.range(0, COPIED_CHUNKS);
                Region copy = scanner.copy(chunks, stored.requireDigests().bytes);
                contents.write(List.of(Part.chosen(copy, stored, contents.missing(stored))));
            }
        }
    }

    /** Has the JIT compile the loops over all chunks, with made-up digests. It needs no store. */
    static void lookUp(Path store) {
        try (Scratch scratch = new Scratch()) {
            StoredRegion region = StoredRegion.shareable((long) LOOKUPS * Scannable.CHUNK_BYTES, scratch);
            StoredRegion known = StoredRegion.shareable(region.size, scratch);
            for (int chunk = 0; chunk < LOOKUPS; chunk++) {
                region.requireDigests().makeUp(chunk, chunk * 0x9E3779B97F4A7C15L, chunk % 7 == 0);
                known.requireDigests().makeUp(chunk, (chunk | 1) * 0x9E3779B97F4A7C15L, false);
                new Chunk(0, 0, 0, 0, 0, chunk % 5 == 0 ? Chunk.CONSTANT : Chunk.RAW).write(known.entries, chunk);
            }
            ChunkIndex index = new ChunkIndex(scratch, 0);
            index.add(known, true);
            for (int from = 0; from < LOOKUPS; from += SHARE) {
                index.resolve(region, from, from + SHARE, new int[SHARE], 0);
            }
            long[] unused = new DataFiles(store).usedBytes(List.of(region, known));
        }
    }
}
