package dev.reprise.storage;

import dev.reprise.seam.Region;
import dev.reprise.seam.Scannable;
import dev.reprise.seam.Scanner;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Takes a draft's regions off the program's hands. Until {@link #defer} it writes them at once. After that it only
 * copies them, as far as there is room, and writes the copies when the program runs again.
 */
final class Freezer implements AutoCloseable {
    /** The program, and a store in tmpfs, need the rest. */
    private static final int SHARE_OF_HOST_MEMORY = 3;

    private final Contents contents;
    private final Map<String, CopyAhead> ahead = new HashMap<>();
    private final Queue<Scanner> scanners = new ConcurrentLinkedQueue<>();
    private final Queue<Part> spooled = new ConcurrentLinkedQueue<>();
    private final Queue<Copied> copied = new ConcurrentLinkedQueue<>();
    private volatile @Nullable Spool spool;

    /** Finds what has to be written of a copy in borrowed room. */
    private interface Copied {
        Part resolve() throws IOException;
    }

    Freezer(Contents contents) {
        this.contents = contents;
    }

    void prepare(List<? extends Scannable> regions, BooleanSupplier isHurried) throws IOException {
        for (Scannable region : regions) {
            try (Scanner scanner = region.scanner(contents.sharing.key().bytes)) {
                if (scanner != null) {
                    CopyAhead copier = new CopyAhead(contents, region.size());
                    ahead.put(region.name(), copier);
                    copier.run(scanner, isHurried);
                }
            }
        }
        for (CopyAhead copier : ahead.values()) {
            copier.clearUses();
        }
    }

    /** @param expectedBytes how much host memory the copies are likely to take */
    void defer(long expectedBytes) throws IOException {
        defer(HostMemory.available() / SHARE_OF_HOST_MEMORY, expectedBytes);
    }

    void defer(long hostBytes, long expectedBytes) throws IOException {
        Spool room = new Spool(contents, hostBytes);
        room.reserve(expectedBytes);
        spool = room;
    }

    /** How much host memory the copies have taken. */
    long spooledBytes() {
        Spool room = spool;
        return room == null ? 0 : room.taken();
    }

    void writeAtOnce() {
        spool = null;
    }

    /** When this returns or throws, the regions' memory is no longer being read. */
    void take(List<? extends Region> regions) throws IOException {
        Spool room = spool;
        List<Part> parts = new ArrayList<>();
        List<Part> direct = new ArrayList<>();
        for (Region region : regions) {
            StoredRegion stored = contents.add(region.name(), StoredRegion.shareable(region.size(), contents.scratch));
            Scanner scanner =
                    region instanceof Scannable scannable ? scannable.scanner(contents.sharing.key().bytes) : null;
            // In tmpfs, writing a device's memory is about as quick as spooling it would be.
            List<Part> rest = region instanceof Scannable && contents.medium == Medium.MEMORY ? direct : parts;
            if (scanner == null) {
                rest.add(Part.whole(region, stored));
            } else {
                scanners.add(scanner);
                rest.add(Part.chosen(region, stored, scan(region.name(), scanner, stored, room != null)));
            }
        }
        if (room == null) {
            direct.addAll(parts);
        } else {
            spooled.addAll(room.add(parts, direct));
        }
        contents.writeAlone(direct);
    }

    /** Returns the chunks that have to be written and were not copied. */
    private int[] scan(String name, Scanner scanner, StoredRegion stored, boolean mayCopy) throws IOException {
        ByteBuffer digests = stored.requireDigests().bytes;
        if (mayCopy && scanner.borrow(0) >= stored.chunkCount) {
            Region copy = scanner.copyAll(digests);
            copied.add(() -> {
                int[] missing = contents.missing(stored);
                discardStale(name);
                return Part.chosen(copy, stored, missing);
            });
            return new int[0];
        }
        scanner.digest(digests);
        int[] missing = contents.missing(stored);
        int fitting = mayCopy ? Math.min(missing.length, scanner.borrow(missing.length)) : 0;
        if (fitting < missing.length) {
            discardStale(name);
        }
        if (fitting > 0) {
            int[] chunks = Arrays.copyOf(missing, fitting);
            Digests ofCopies = new Digests(contents.scratch, fitting);
            Region copy = scanner.copy(chunks, ofCopies.bytes);
            copied.add(() -> {
                for (int i = 0; i < chunks.length; i++) {
                    stored.requireDigests().set(chunks[i], ofCopies, i);
                }
                discardStale(name);
                return new Part(copy, stored, chunks, true);
            });
        }
        return Arrays.copyOfRange(missing, fitting, missing.length);
    }

    private void discardStale(String name) throws IOException {
        CopyAhead copier = ahead.get(name);
        if (copier != null) {
            copier.discardStale();
        }
    }

    /** Writes the copies, and lets go of the borrowed room. */
    void finish() throws IOException {
        List<Part> parts = new ArrayList<>(spooled);
        for (Copied copy : copied) {
            parts.add(copy.resolve());
        }
        contents.write(parts);
        close();
    }

    /** Lets go of the borrowed room. No worker may be draining. */
    @Override
    public void close() {
        for (Scanner scanner; (scanner = scanners.poll()) != null; ) {
            scanner.close();
        }
    }
}
