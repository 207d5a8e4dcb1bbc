package dev.reprise.storage;

import dev.reprise.seam.Region;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.concurrent.atomic.AtomicLong;

/** Reads chunks, verifies them, and only then hands them to a port, in as few copies as it can. */
final class ChunkReader implements Lane {
    /** Small chunks lie side by side, and are mostly read in the order they were written. */
    private static final int READ_AHEAD = 64 << 10;

    private final OpenFiles files;
    private final AtomicLong progress;
    /** Starts with room for two batches, so that one is read while the other leaves. After that, at {@link #windowAt}, is a window on one of the files. */
    private final Staging staging;

    private final ByteBuffer batches;
    private final int windowAt;
    /** Where the next batch goes. */
    private int batchAt;

    private int windowFile = -1;
    private long windowStart;
    private long windowEnd;

    ChunkReader(OpenFiles files, int batchBytes, AtomicLong progress) {
        this.files = files;
        this.progress = progress;
        windowAt = 2 * batchBytes;
        // A read is widened to whole pages at both ends, and each chunk of it may be padded.
        staging = new Staging(windowAt + batchBytes + READ_AHEAD);
        batches = staging.bytes.slice(0, windowAt);
    }

    @Override
    public ByteBuffer staging() {
        return batches;
    }

    @Override
    public void move(Region.Port port, Part part, int first, int count) {
        StoredRegion region = part.stored();
        load(region, first, count, batchAt);
        port.await();
        int unfilled = first;
        for (int chunk = first, end; chunk < first + count; chunk = end) {
            end = chunk + 1;
            if (Chunk.isConstant(region.entries, chunk)) {
                end = endOfRun(region, chunk, first + count);
                long pattern = Chunk.read(region.entries, chunk).pattern();
                if (port.set(region.offset(chunk), part.bytes(chunk, end - chunk), pattern)) {
                    startFill(port, part, first, unfilled, chunk);
                    unfilled = end;
                } else {
                    staging.fill(
                            batchAt + (chunk - first) * region.chunkBytes, part.bytes(chunk, end - chunk), pattern);
                }
            }
        }
        startFill(port, part, first, unfilled, first + count);
        batchAt = windowAt / 2 - batchAt;
        progress.addAndGet(part.bytes(first, count));
    }

    @Override
    public void complete(Region.Port port) {
        port.await();
    }

    /** Puts the region's bytes for a batch in the staging buffer, but for those of constant chunks. */
    void load(StoredRegion region, int first, int count, int at) {
        for (int chunk = first, end; chunk < first + count; chunk = end) {
            end = endOfRun(region, chunk, first + count);
            if (!Chunk.isConstant(region.entries, chunk)) {
                loadRun(region, chunk, end, at + (chunk - first) * region.chunkBytes);
            }
        }
    }

    private void startFill(Region.Port port, Part part, int first, int from, int to) {
        if (from < to) {
            StoredRegion region = part.stored();
            port.startFill(
                    region.offset(from), batchAt + (from - first) * region.chunkBytes, part.bytes(from, to - from));
        }
    }

    /** A run is of one constant, or of chunks that lie side by side in a file. */
    private static int endOfRun(StoredRegion region, int first, int limit) {
        int end = first + 1;
        while (end < limit && Chunk.read(region.entries, end).follows(Chunk.read(region.entries, end - 1))) {
            end++;
        }
        return end;
    }

    /** Puts the region's bytes for a run at an index of the batch. */
    private void loadRun(StoredRegion region, int first, int end, int at) {
        Chunk head = Chunk.read(region.entries, first);
        Chunk tail = Chunk.read(region.entries, end - 1);
        long span = tail.offset() + tail.span() - head.offset();

        files.await(head.file(), head.offset(), head.offset() + span + READ_AHEAD);
        DataFile file = files.get(head.file());
        MappedFile mapped = file.mapped();
        if (mapped != null) {
            copyRun(mapped, span, region, first, end, at);
            return;
        }
        boolean isReadInPlace = span == region.offset(end - first) && (head.offset() | span) % Staging.PAGE == 0;
        for (int chunk = first; chunk < end; chunk++) {
            isReadInPlace &= Chunk.read(region.entries, chunk).isPlain();
        }
        if (!isReadInPlace) {
            moveWindow(head, head.offset() + span);
        } else if (read(file, at, (int) span, (int) span, head.offset()) < span) {
            throw damaged(head, "is cut short");
        }
        for (int chunk = first; chunk < end; chunk++) {
            Chunk entry = Chunk.read(region.entries, chunk);
            int to = at + (chunk - first) * region.chunkBytes;
            int from = isReadInPlace ? to : windowAt + (int) (entry.offset() - windowStart);
            unpack(entry, staging.checksum(from, entry.span()), from, to, region.length(chunk));
        }
    }

    private void copyRun(MappedFile file, long span, StoredRegion region, int first, int end, int at) {
        Chunk head = Chunk.read(region.entries, first);
        if (head.offset() + span > file.length()) {
            throw damaged(head, "is cut short");
        }
        try {
            try {
                for (int chunk = first; chunk < end; chunk++) {
                    Chunk entry = Chunk.read(region.entries, chunk);
                    int to = at + (chunk - first) * region.chunkBytes;
                    int from = entry.isPlain() ? to : windowAt;
                    unpack(
                            entry,
                            file.copy(entry.offset(), entry.span(), staging.bytes, from),
                            from,
                            to,
                            region.length(chunk));
                }
            } finally {
                file.drop(head.offset(), span);
            }
        } catch (InternalError e) {
            // The JVM's word for a mapped page that is no longer in the file. It may come as late as the next native
            // call.
            throw damaged(head, "is cut short");
        }
    }

    private void unpack(Chunk chunk, int checksum, int paddingAt, int to, int length) {
        int from = paddingAt + chunk.padding();
        if (checksum != chunk.checksum()) {
            throw damaged(chunk, "does not match its checksum");
        } else if (chunk.encoding() == Chunk.LZ4) {
            if (Lz4.expand(staging.bytes, from, chunk.storedBytes(), to, length) != length) {
                throw damaged(chunk, "expands to the wrong size");
            }
        } else if (from != to) {
            staging.bytes.put(to, staging.bytes, from, length);
        }
    }

    /** Moves the window over a run that starts with this chunk. */
    private void moveWindow(Chunk head, long end) {
        if (head.file() != windowFile || head.offset() < windowStart || end > windowEnd) {
            windowFile = head.file();
            windowStart = head.offset() & -Staging.PAGE;
            windowEnd = windowStart;
            int needed = (int) (end - windowStart);
            int wanted = (int) Staging.roundUp(Math.max(needed, READ_AHEAD), Staging.PAGE);
            windowEnd += read(files.get(windowFile), windowAt, needed, wanted, windowStart);
            if (end > windowEnd) {
                throw damaged(head, "is cut short");
            }
        }
    }

    private int read(DataFile file, int at, int needed, int wanted, long offset) {
        try {
            return file.read(staging.address + at, needed, wanted, offset);
        } catch (IOException e) {
            throw new DamagedSnapshotException(file.path, "cannot be read (" + e.getMessage() + ")", e);
        }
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
