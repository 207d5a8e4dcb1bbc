package dev.reprise.storage;

import dev.reprise.seam.Region;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** Reads chunks, verifies them, and only then hands them to a port. */
final class ChunkReader implements Lane {
    /** Small chunks lie side by side, and are mostly read in the order they were written. */
    private static final int READ_AHEAD = 64 << 10;

    private final List<DataFile> files;
    private final AtomicLong progress;
    /** Starts with a window on one of the files. After it, at {@link #expandedAt}, chunks are expanded. */
    private final Staging staging;

    private final int expandedAt;
    private int windowFile = -1;
    private long windowStart;
    private long windowEnd;
    /** How many bytes at {@link #expandedAt} are known to be zero. */
    private int zeros;

    ChunkReader(List<DataFile> files, int chunkBytes, AtomicLong progress) {
        this.files = files;
        this.progress = progress;
        // A read is widened to whole pages at both ends.
        expandedAt = (int) Staging.roundUp(Math.max(chunkBytes, READ_AHEAD), Staging.PAGE) + 2 * Staging.PAGE;
        staging = new Staging(expandedAt + chunkBytes);
    }

    @Override
    public ByteBuffer staging() {
        return staging.bytes;
    }

    @Override
    public void move(Region.Port port, StoredRegion region, int chunk) {
        int length = region.length(chunk);
        port.fill(region.offset(chunk), load(Chunk.read(region.entries, chunk), length), length);
        progress.addAndGet(length);
    }

    /** Returns where in the buffer the region's bytes are. */
    private int load(Chunk chunk, int length) {
        if (chunk.encoding() == Chunk.ZERO) {
            if (zeros < length) {
                staging.zero(expandedAt, length);
                zeros = length;
            }
            return expandedAt;
        }
        MappedFile mapped = files.get(chunk.file()).mapped();
        int at = mapped == null ? fetch(chunk) : (int) (chunk.offset() % Staging.PAGE);
        int checksum = mapped == null ? staging.checksum(at, chunk.span()) : copy(mapped, chunk, at);
        if (checksum != chunk.checksum()) {
            throw damaged(chunk, "does not match its checksum");
        }
        at += chunk.padding();
        if (chunk.encoding() == Chunk.RAW) {
            return at;
        }
        zeros = 0;
        if (Lz4.expand(staging.bytes, at, chunk.storedBytes(), expandedAt, length) != length) {
            throw damaged(chunk, "expands to the wrong size");
        }
        return expandedAt;
    }

    /** Returns the checksum. */
    private int copy(MappedFile file, Chunk chunk, int at) {
        if (chunk.offset() + chunk.span() > file.length()) {
            throw damaged(chunk, "is cut short");
        }
        windowFile = -1;
        try {
            return file.copy(chunk.offset(), chunk.span(), staging.bytes, at);
        } catch (InternalError e) {
            // The JVM's word for a mapped page that is no longer in the file.
            throw damaged(chunk, "is cut short");
        }
    }

    /** Moves the window over the chunk, and returns where in it the chunk's padding starts. */
    private int fetch(Chunk chunk) {
        long end = chunk.offset() + chunk.span();
        if (chunk.file() != windowFile || chunk.offset() < windowStart || end > windowEnd) {
            windowFile = chunk.file();
            windowStart = chunk.offset() & -Staging.PAGE;
            windowEnd = windowStart;
            int needed = (int) (end - windowStart);
            int wanted = (int) Staging.roundUp(Math.max(needed, READ_AHEAD), Staging.PAGE);
            DataFile file = files.get(windowFile);
            try {
                windowEnd += file.read(staging.address, needed, wanted, windowStart);
            } catch (IOException e) {
                throw new DamagedSnapshotException(file.path, "cannot be read (" + e.getMessage() + ")", e);
            }
            if (end > windowEnd) {
                throw damaged(chunk, "is cut short");
            }
        }
        return (int) (chunk.offset() - windowStart);
    }

    private DamagedSnapshotException damaged(Chunk chunk, String fault) {
        return new DamagedSnapshotException(
                files.get(chunk.file()).path, fault + " in the chunk at byte " + chunk.offset());
    }

    @Override
    public void close() {
        staging.close();
    }
}
