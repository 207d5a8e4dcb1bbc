package dev.reprise.storage;

import dev.reprise.seam.Region;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;

/** Appends chunks to a data file of its own. Small ones gather in the staging buffer, to be written together. */
final class ChunkWriter implements Lane {
    /** From this size on a chunk starts on a page, where copies are fastest, and may be compressed. */
    private static final int LARGE_CHUNK = 64 << 10;

    /** A file below this size is written in no time: compressing it would only make a restore load LZ4. */
    private static final int LARGE_FILE = 1 << 20;

    private final int index;
    private final Medium medium;
    private final DataFile file;
    private final Staging staging;
    /** The part of the staging area that ports see and may pin. */
    private final ByteBuffer buffer;
    /** The rest, touched only to compress. */
    private final ByteBuffer scratch;

    /** The buffer has two halves, so that a port can fill one while the other is written. */
    private final int halfBytes;

    /** Where the half in use starts in the buffer, and the file offset that it starts at. */
    private int half;

    private long written;
    private int pending;

    ChunkWriter(Path directory, int index, Medium medium) throws IOException {
        this.index = index;
        this.medium = medium;
        halfBytes = medium.chunkBytes + Staging.PAGE;
        int scratchBytes = Lz4.scratchBytes(medium.chunkBytes);
        staging = new Staging(2 * halfBytes + scratchBytes);
        buffer = staging.bytes.slice(0, 2 * halfBytes);
        scratch = staging.bytes.slice(2 * halfBytes, scratchBytes);
        try {
            file = DataFile.create(directory.resolve(describe().name()), medium == Medium.DISK);
        } catch (IOException e) {
            staging.close();
            throw e;
        }
    }

    @Override
    public ByteBuffer staging() {
        return buffer;
    }

    @Override
    public void move(Region.Port port, StoredRegion region, int chunk) throws IOException {
        int length = region.length(chunk);
        int padding = length < LARGE_CHUNK ? 0 : -pending & (Staging.PAGE - 1);
        int full = half;
        int whole = pending + padding + length > halfBytes ? switchHalves() : 0;
        port.startDrain(region.offset(chunk), half + pending + padding, length);
        try {
            file.write(staging.address + full, whole, written - whole);
        } finally {
            port.awaitDrain();
        }
        append(padding, length).write(region.entries, chunk);
    }

    private Chunk append(int padding, int length) {
        int start = half + pending;
        int at = start + padding;
        if (staging.isZero(at, length)) {
            return Chunk.ALL_ZERO;
        }
        long offset = written + pending;
        boolean tryLz4 = medium == Medium.DISK && length >= LARGE_CHUNK && offset + padding + length >= LARGE_FILE;
        int stored = tryLz4 ? Lz4.shrink(buffer, at, length, scratch) : length;
        if (padding > 0) {
            staging.zero(start, padding);
        }
        pending += padding + stored;
        int checksum = staging.checksum(start, padding + stored);
        return new Chunk(offset, index, stored, checksum, padding, stored < length ? Chunk.LZ4 : Chunk.RAW);
    }

    /**
     * Returns how many bytes of the half that was in use the caller must write. Direct I/O takes only whole pages, so
     * the remainder moves to the other half.
     */
    private int switchHalves() {
        int whole = pending & -Staging.PAGE;
        int other = halfBytes - half;
        pending -= whole;
        buffer.put(other, buffer, half + whole, pending);
        half = other;
        written += whole;
        return whole;
    }

    /** Makes all chunks durable. None can be added afterwards. */
    void finish() throws IOException {
        int whole = pending & -Staging.PAGE;
        file.write(staging.address + half, whole, written);
        file.useCache();
        file.write(staging.address + half + whole, pending - whole, written + whole);
        file.sync();
    }

    Manifest.Data describe() {
        return new Manifest.Data(Manifest.Data.PREFIX + index, written + pending);
    }

    @Override
    public void close() {
        file.close();
        staging.close();
    }
}
