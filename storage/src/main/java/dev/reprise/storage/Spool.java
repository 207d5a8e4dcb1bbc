package dev.reprise.storage;

import dev.reprise.seam.Region;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.atomic.AtomicIntegerArray;

/** Host memory that holds chunks from the pause until they are written. Several threads may add at once. */
final class Spool {
    /** What one port is opened on. */
    private static final int PIECE_BYTES = 32 << 20;

    private final Contents contents;
    private final Deque<ByteBuffer> reserved = new ArrayDeque<>();
    private long room;
    private long taken;

    Spool(Contents contents, long room) {
        this.contents = contents;
        this.room = room;
    }

    /** Takes the page faults for so many bytes now, which would otherwise double the time of copying them. */
    void reserve(long bytes) throws IOException {
        List<Crew.Task> faults = new ArrayList<>();
        for (long left = Math.min(bytes, room); left >= PIECE_BYTES; left -= PIECE_BYTES) {
            ByteBuffer slab = contents.scratch.takePages(PIECE_BYTES);
            reserved.add(slab);
            faults.add(() -> {
                for (int at = 0; at < PIECE_BYTES; at += Staging.PAGE) {
                    slab.put(at, (byte) 0);
                }
            });
        }
        contents.pipeline.runAll(Crew.shared(faults, Medium.MEMORY.workersBeside));
    }

    /** How many bytes have been added. */
    synchronized long taken() {
        return taken;
    }

    /** Copies what there is room for, and returns the copies. The remainder is added to {@code rest}. */
    List<Part> add(List<Part> parts, List<Part> rest) throws IOException {
        List<Part> spooled = new ArrayList<>();
        List<Crew.Task> copies = new ArrayList<>();
        long bytes = 0;
        for (Part part : parts) {
            int fitting = takeRoom(part);
            if (fitting < part.count()) {
                rest.add(fitting == 0 ? part : part.slice(fitting, part.count()));
            }
            if (fitting > 0) {
                Part front = fitting == part.count() ? part : part.slice(0, fitting);
                spooled.add(front.in(plan(front.memory(), copies)));
                bytes += front.memory().size();
            }
        }
        int useful = (int) Math.min(Medium.MEMORY.workers, bytes / Transfer.BYTES_PER_WORKER);
        List<Crew.Task> workers = Crew.shared(copies, Math.max(1, useful));
        if (workers.size() == 1) {
            workers.get(0).run();
        } else if (!workers.isEmpty()) {
            contents.pipeline.runAll(workers);
        }
        return spooled;
    }

    /** Returns for how many of its chunks. */
    private synchronized int takeRoom(Part part) {
        long size = part.memory().size();
        int chunks = size <= room ? part.count() : (int) (room / part.stored().chunkBytes);
        long bytes = Math.min(size, part.stored().offset(chunks));
        room -= bytes;
        taken += bytes;
        return chunks;
    }

    private synchronized ByteBuffer takePages(int length) {
        int bytes = (int) Staging.roundUp(length, Staging.PAGE);
        ByteBuffer slab = reserved.peek();
        if (slab != null && slab.remaining() < bytes) {
            // What is left of it waits for a smaller piece.
            reserved.add(reserved.remove());
            slab = reserved.element();
        }
        return slab == null || slab.remaining() < bytes
                ? contents.scratch.takePages(length)
                : ChunkTable.next(slab, bytes);
    }

    private Region plan(Region memory, List<Crew.Task> copies) {
        List<ByteBuffer> pieces = new ArrayList<>();
        for (long done = 0; done < memory.size(); done += PIECE_BYTES) {
            long offset = done;
            int length = (int) Math.min(PIECE_BYTES, memory.size() - offset);
            ByteBuffer piece = takePages(length);
            pieces.add(piece);
            copies.add(() -> {
                contents.pipeline.checkRunning();
                try (Region.Port port = memory.open(piece)) {
                    port.drain(offset, 0, length);
                }
            });
        }
        return new Copy(memory.name(), memory.size(), pieces, new AtomicIntegerArray(pieces.size()));
    }

    /** Drained once, in batches, none of which spans two pieces. */
    private record Copy(String name, long size, List<ByteBuffer> pieces, AtomicIntegerArray drained) implements Region {
        @Override
        public Port open(ByteBuffer staging) {
            return (DrainPort) (offset, at, length) -> {
                int index = (int) (offset / PIECE_BYTES);
                ByteBuffer piece = pieces.get(index);
                staging.put(at, piece, (int) (offset % PIECE_BYTES), length);
                if (drained.addAndGet(index, length) == Math.min(PIECE_BYTES, size - (long) index * PIECE_BYTES)
                        && piece.capacity() > Scratch.LARGEST_SHARED) {
                    // A store in tmpfs needs this memory next.
                    Libc.madvise(Staging.address(piece), piece.capacity(), Libc.MADV_DONTNEED);
                }
            };
        }
    }
}
