package dev.reprise.levels.peer;

import dev.reprise.levels.shelf.DirectoryShelf;
import dev.reprise.levels.shelf.Shelf;
import dev.reprise.seam.Units;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;

/** Bounds the room that a peer's objects take. */
final class Quota {
    /** Each object takes whole blocks, and even an empty one takes an inode. */
    private static final int BLOCK = 4096;

    private static final long RECOUNT_NANOS = TimeUnit.SECONDS.toNanos(1);

    final long limit;
    private final DirectoryShelf shelf;
    private long held;
    private long arriving;
    private long countedAt;

    /** @param limit 0 for half of what is free, counting what the peer holds already */
    Quota(DirectoryShelf shelf, Path root, long limit) throws IOException {
        this.shelf = shelf;
        count();
        this.limit = limit > 0 ? limit : (held + Files.getFileStore(root).getUsableSpace()) / 2;
    }

    synchronized long held() {
        return held;
    }

    synchronized void reserve(int bytes) throws IOException {
        if (held + arriving + room(bytes) > limit && System.nanoTime() - countedAt > RECOUNT_NANOS) {
            // Someone may have deleted a finished job's folder.
            count();
        }
        if (held + arriving + room(bytes) > limit) {
            throw new Shelf.Full("it has reached its quota of " + Units.bytes(limit)
                    + ". Raise its --quota, or delete finished jobs' folders in its --dir");
        }
        arriving += room(bytes);
    }

    /** Ends a reservation. */
    synchronized void arrived(int bytes, boolean isKept) {
        arriving -= room(bytes);
        held += isKept ? room(bytes) : 0;
    }

    synchronized void freed(long room) {
        held -= room;
    }

    /** 0 if there is no such file. */
    static long roomOf(Path file) throws IOException {
        try {
            return room(Files.size(file));
        } catch (NoSuchFileException e) {
            return 0;
        }
    }

    private static long room(long bytes) {
        return (bytes / BLOCK + 1) * BLOCK;
    }

    private void count() throws IOException {
        long total = 0;
        for (String folder : shelf.folders()) {
            for (String name : shelf.list(folder)) {
                total += name.startsWith(DirectoryShelf.TEMPORARY) ? 0 : roomOf(shelf.path(folder, name));
            }
        }
        held = total;
        countedAt = System.nanoTime();
    }
}
