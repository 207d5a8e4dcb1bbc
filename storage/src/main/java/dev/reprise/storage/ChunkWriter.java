package dev.reprise.storage;

import dev.reprise.seam.Region;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Appends chunks to data files of its own. Its buffer has two halves, each a spare page and then a batch, so that one
 * batch arrives while the one before is written. Small chunks instead gather in it, to be written together.
 */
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
    private final int halfBytes;
    private final Staging staging;
    /** Made on first need. */
    private @Nullable Staging compressed;

    private @Nullable DataFile file;
    private int number;
    /** The file's length so far. What is yet to be added lies in the buffer from {@link #start}, a page, to {@link #end}. */
    private long written;

    private int start;
    private int end;
    private boolean hasWrittenMuch;
    private @Nullable Batch arriving;

    /** @param at where its bytes are in the buffer */
    private record Batch(Part part, int first, int count, int at) {}

    ChunkWriter(DataFiles files, Medium medium, Sharing sharing) {
        this.files = files;
        this.medium = medium;
        this.sharing = sharing;
        halfBytes = Staging.PAGE + medium.batchBytes;
        staging = WriteBuffers.take(2 * halfBytes);
    }

    @Override
    public ByteBuffer staging() {
        return staging.bytes;
    }

    @Override
    public void move(Region.Port port, Part part, int first, int count) throws IOException {
        int bytes = part.bytes(first, count);
        long offset = part.stored().offset(first);
        if (bytes < LARGE_CHUNK || bytes > medium.batchBytes) {
            complete(port);
            if (startFor(bytes) + bytes > staging.bytes.capacity()) {
                writeWholePages(0);
            }
            Batch batch = new Batch(part, first, count, startFor(bytes));
            port.drain(offset, batch.at, bytes);
            append(batch);
            return;
        }
        Batch arrived = arriving;
        port.await();
        int half = arrived == null ? 0 : arrived.at - Staging.PAGE;
        writeWholePages(half);
        arriving = new Batch(part, first, count, halfBytes - half + Staging.PAGE);
        port.startDrain(offset, arriving.at, bytes);
        if (arrived != null) {
            store(arrived);
        }
    }

    @Override
    public void complete(Region.Port port) throws IOException {
        Batch arrived = arriving;
        if (arrived != null) {
            arriving = null;
            port.await();
            writeWholePages(arrived.at - Staging.PAGE);
            store(arrived);
        }
    }

    /** Less than a page is waiting, at the start of the batch's half. */
    private void store(Batch batch) throws IOException {
        if (written >= FULL_FILE) {
            finish();
        }
        if (start == end) {
            start = batch.at;
            end = start;
        }
        append(batch);
        writeWholePages(batch.at - Staging.PAGE);
    }

    private int startFor(int bytes) {
        return bytes < LARGE_CHUNK ? end : (int) Staging.roundUp(end, Staging.PAGE);
    }

    private void append(Batch batch) throws IOException {
        Part part = batch.part;
        StoredRegion region = part.stored();
        hasWrittenMuch |= written + end - start + part.bytes(batch.first, batch.count) >= LARGE_FILE;
        for (int i = 0; i < batch.count; i++) {
            int chunk = part.chunk(batch.first + i);
            int at = batch.at + i * region.chunkBytes;
            if (part.isResolved() || !resolve(region, chunk, at)) {
                append(at, region.length(chunk)).write(region.entries, chunk);
            }
        }
    }

    /** Gives a drained chunk its entry if it need not be written. */
    private boolean resolve(StoredRegion region, int chunk, int at) {
        int length = region.length(chunk);
        if (staging.isConstant(at, length)) {
            Chunk.constant(staging.pattern(at)).write(region.entries, chunk);
            return true;
        } else if (region.digests == null) {
            return false;
        }
        region.digests.compute(chunk, staging.bytes.slice(at, length), sharing.key().words);
        return sharing.index.resolve(region, chunk, chunk + 1, new int[1], 0) == 0;
    }

    private Chunk append(int from, int length) throws IOException {
        if (file == null) {
            number = files.add();
            file = DataFile.create(files.path(number), medium == Medium.DISK);
        }
        boolean tryLz4 = medium == Medium.DISK && length >= LARGE_CHUNK && hasWrittenMuch;
        int stored = tryLz4 ? Lz4.shrink(staging.bytes, from, length, scratch()) : length;
        int at = startFor(length);
        if (at != from) {
            staging.bytes.put(at, staging.bytes, from, stored);
        }
        int padding = at - end;
        staging.fill(end, padding, 0);
        int checksum = staging.checksum(end, padding + stored);
        Chunk entry = new Chunk(
                written + end - start, number, stored, checksum, padding, stored < length ? Chunk.LZ4 : Chunk.RAW);
        end = at + stored;
        return entry;
    }

    private ByteBuffer scratch() {
        if (compressed == null) {
            compressed = new Staging(Lz4.scratchBytes(2 * halfBytes));
        }
        return compressed.bytes;
    }

    /** Direct I/O takes only whole pages, so the remainder waits, at the page given. */
    private void writeWholePages(int restAt) throws IOException {
        int whole = (end - start) & -Staging.PAGE;
        if (whole > 0) {
            Objects.requireNonNull(file).write(staging.address + start, whole, written);
            written += whole;
        }
        int rest = end - start - whole;
        staging.bytes.put(restAt, staging.bytes, start + whole, rest);
        start = restAt;
        end = restAt + rest;
    }

    /** Makes all chunks that have been appended durable. Later ones go to another file. */
    void finish() throws IOException {
        DataFile last = file;
        if (last != null) {
            writeWholePages(start);
            last.useCache();
            last.write(staging.address + start, end - start, written);
            last.sync();
            files.setLength(number, written + end - start);
            file = null;
            last.close();
            written = 0;
            end = start;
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
