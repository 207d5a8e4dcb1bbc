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

    /** The file offset that the buffer starts at. */
    private long written;

    private int pending;

    ChunkWriter(Path directory, int index, Medium medium) throws IOException {
        this.index = index;
        this.medium = medium;
        int bufferBytes = medium.chunkBytes + Staging.PAGE;
        int scratchBytes = Lz4.scratchBytes(medium.chunkBytes);
        staging = new Staging(bufferBytes + scratchBytes);
        buffer = staging.bytes.slice(0, bufferBytes);
        scratch = staging.bytes.slice(bufferBytes, scratchBytes);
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
        if (pending + padding + length > buffer.capacity()) {
            writeWholePages();
        }
        port.drain(region.offset(chunk), pending + padding, length);
        append(padding, length).write(region.entries, chunk);
    }

    private Chunk append(int padding, int length) {
        int at = pending + padding;
        if (staging.isZero(at, length)) {
            return Chunk.ALL_ZERO;
        }
        boolean tryLz4 = medium == Medium.DISK && length >= LARGE_CHUNK && written + at + length >= LARGE_FILE;
        int stored = tryLz4 ? Lz4.shrink(buffer, at, length, scratch) : length;
        if (padding > 0) {
            staging.zero(pending, padding);
        }
        int checksum = staging.checksum(pending, padding + stored);
        Chunk entry =
                new Chunk(written + pending, index, stored, checksum, padding, stored < length ? Chunk.LZ4 : Chunk.RAW);
        pending = at + stored;
        return entry;
    }

    /** Direct I/O takes only whole pages, so the remainder moves to the front of the buffer. */
    private void writeWholePages() throws IOException {
        int whole = pending & -Staging.PAGE;
        file.write(staging.address, whole, written);
        written += whole;
        pending -= whole;
        buffer.put(0, buffer, whole, pending);
    }

    /** Makes all chunks durable. None can be added afterwards. */
    void finish() throws IOException {
        writeWholePages();
        file.useCache();
        file.write(staging.address, pending, written);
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
