package dev.reprise.storage;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Zeroed memory that is freed all at once. It is outside the job's heap, which tables of many chunks could fill. */
final class Scratch implements AutoCloseable {
    /** More has pages of its own. */
    static final int LARGEST_SHARED = 2 << 20;

    private static final int SLAB_BYTES = 2 * LARGEST_SHARED;

    private final List<Staging> slabs = new ArrayList<>();
    private ByteBuffer rest = ByteBuffer.allocate(0);

    /** Direct, and big-endian. */
    ByteBuffer take(long bytes) {
        return take(Math.toIntExact(bytes), Long.BYTES);
    }

    /** Fit to open a port on. */
    ByteBuffer takePages(int bytes) {
        return take((int) Staging.roundUp(bytes, Staging.PAGE), Staging.PAGE);
    }

    private synchronized ByteBuffer take(int bytes, int alignment) {
        if (bytes > LARGEST_SHARED) {
            return slab(bytes).slice(0, bytes);
        }
        int at = (int) Staging.roundUp(rest.position(), alignment);
        if (!rest.isDirect() || at + bytes > rest.capacity()) {
            rest = slab(SLAB_BYTES);
            at = 0;
        }
        rest.position(at + bytes);
        return rest.slice(at, bytes);
    }

    private ByteBuffer slab(int bytes) {
        Staging slab = new Staging(bytes);
        slabs.add(slab);
        return slab.bytes;
    }

    /** Reads a whole file. */
    ByteBuffer read(Path path, long length) throws IOException {
        ByteBuffer bytes = take(length);
        try (DataFile file = DataFile.open(path, false)) {
            if (file.read(Staging.address(bytes), bytes.capacity(), bytes.capacity(), 0) < length) {
                throw new DamagedSnapshotException(path, "is cut short");
            }
        }
        return bytes;
    }

    @Override
    public synchronized void close() {
        for (Staging slab : slabs) {
            slab.close();
        }
        slabs.clear();
    }
}
