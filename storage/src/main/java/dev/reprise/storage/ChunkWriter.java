package dev.reprise.storage;

import dev.reprise.seam.Region;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Appends chunks to data files of its own. Small ones gather in the staging buffer, to be written together. */
final class ChunkWriter implements Lane {
    /** From this size on a chunk starts on a page, where copies are fastest, and may be compressed. */
    private static final int LARGE_CHUNK = 64 << 10;
    /** A file below this size is written in no time: compressing it would only make a restore load LZ4. */
    private static final int LARGE_FILE = 1 << 20;
    /** Space is reclaimed a file at a time, by moving what is still in use. */
    static final int FULL_FILE = 128 << 20;

    private final DataFiles files;
    private final Medium medium;
    private final Sharing sharing;
    private final Staging staging;
    private final ByteBuffer buffer;
    /** Made on first need. */
    private @Nullable Staging compressed;

    private @Nullable DataFile file;
    private int number;
    /** The file offset that the buffer starts at. */
    private long written;

    private int pending;
    private boolean hasWrittenMuch;

    ChunkWriter(DataFiles files, Medium medium, Sharing sharing) {
        this.files = files;
        this.medium = medium;
        this.sharing = sharing;
        staging = WriteBuffers.take();
        buffer = staging.bytes;
    }

    @Override
    public ByteBuffer staging() {
        return buffer;
    }

    @Override
    public void move(Region.Port port, Part part, int first, int count) throws IOException {
        StoredRegion region = part.stored();
        int bytes = part.bytes(first, count);
        if (written + pending >= FULL_FILE) {
            finish();
        } else if (startFor(bytes) + bytes > buffer.capacity()) {
            writeWholePages();
        }
        int start = startFor(bytes);
        port.drain(region.offset(first), start, bytes);
        hasWrittenMuch |= written + start + bytes >= LARGE_FILE;
        for (int i = 0; i < count; i++) {
            int chunk = part.chunk(first + i);
            int at = start + i * region.chunkBytes;
            if (part.isResolved() || !resolve(region, chunk, at)) {
                append(at, region.length(chunk)).write(region.entries, chunk);
            }
        }
    }

    private int startFor(int bytes) {
        return bytes < LARGE_CHUNK ? pending : (int) Staging.roundUp(pending, Staging.PAGE);
    }

    /** Gives a drained chunk its entry if it need not be written. */
    private boolean resolve(StoredRegion region, int chunk, int at) {
        int length = region.length(chunk);
        if (staging.isConstant(at, length)) {
            Chunk.constant(Long.reverseBytes(buffer.getLong(at))).write(region.entries, chunk);
            return true;
        } else if (region.digests == null) {
            return false;
        }
        region.digests.compute(chunk, buffer.slice(at, length), sharing.key().words);
        return sharing.index.resolve(region, chunk, chunk + 1, new int[1], 0) == 0;
    }

    private Chunk append(int from, int length) throws IOException {
        if (file == null) {
            number = files.add();
            file = DataFile.create(files.path(number), medium == Medium.DISK);
        }
        boolean tryLz4 = medium == Medium.DISK && length >= LARGE_CHUNK && hasWrittenMuch;
        int stored = tryLz4 ? Lz4.shrink(buffer, from, length, scratch()) : length;
        int at = startFor(length);
        if (at != from) {
            buffer.put(at, buffer, from, stored);
        }
        int padding = at - pending;
        if (padding > 0) {
            staging.fill(pending, padding, 0);
        }
        int checksum = staging.checksum(pending, padding + stored);
        Chunk entry = new Chunk(
                written + pending, number, stored, checksum, padding, stored < length ? Chunk.LZ4 : Chunk.RAW);
        pending = at + stored;
        return entry;
    }

    private ByteBuffer scratch() {
        if (compressed == null) {
            compressed = new Staging(Lz4.scratchBytes(Transfer.BATCH_BYTES));
        }
        return compressed.bytes;
    }

    /** Direct I/O takes only whole pages, so the remainder moves to the front of the buffer. */
    private void writeWholePages() throws IOException {
        int whole = pending & -Staging.PAGE;
        Objects.requireNonNull(file).write(staging.address, whole, written);
        written += whole;
        pending -= whole;
        buffer.put(0, buffer, whole, pending);
    }

    /** Makes all chunks so far durable. Later ones go to another file. */
    void finish() throws IOException {
        DataFile last = file;
        if (last != null) {
            writeWholePages();
            last.useCache();
            last.write(staging.address, pending, written);
            last.sync();
            files.setLength(number, written + pending);
            file = null;
            last.close();
            written = 0;
            pending = 0;
        }
    }

    @Override
    public void close() {
        if (file != null) {
            file.close();
        }
        if (compressed != null) {
            compressed.close();
        }
        WriteBuffers.give(staging);
    }
}
