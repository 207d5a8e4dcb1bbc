package dev.reprise.storage;

import dev.reprise.seam.Region;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * The work of one write or read call. Opening a port is costly, so a worker stays with a region until its chunks run
 * out, and joins other workers only when no region is left unstarted.
 */
final class Transfer {
    /** Less than this takes about as long as starting a worker and opening its port. */
    private static final long BYTES_PER_WORKER = 8 << 20;

    private final Deque<Part> unstarted = new ArrayDeque<>();
    private final List<Part> started = new ArrayList<>();
    private long bytes;
    private volatile boolean failed;

    /** A region, and the chunks of it that no worker has claimed. */
    static final class Part {
        final Region region;
        final StoredRegion stored;
        private final AtomicInteger next = new AtomicInteger();

        Part(Region region, StoredRegion stored) {
            this.region = region;
            this.stored = stored;
        }

        /** Returns -1 if none is left. */
        int claimChunk() {
            int chunk = next.getAndIncrement();
            return chunk < stored.chunkCount ? chunk : -1;
        }

        private long bytesLeft() {
            return stored.size - stored.offset(next.get());
        }
    }

    synchronized void add(Region region, StoredRegion stored) {
        if (stored.size > 0) {
            unstarted.add(new Part(region, stored));
            bytes += stored.size;
        }
    }

    synchronized long usefulWorkers() {
        return (bytes + BYTES_PER_WORKER - 1) / BYTES_PER_WORKER;
    }

    /** Returns null when the other workers can finish the rest alone. */
    synchronized @Nullable Part nextPart() {
        Part largest = null;
        for (int i = started.size() - 1; i >= 0; i--) {
            Part part = started.get(i);
            if (part.bytesLeft() <= BYTES_PER_WORKER) {
                started.remove(i);
            } else if (largest == null || part.bytesLeft() > largest.bytesLeft()) {
                largest = part;
            }
        }
        Part fresh = unstarted.poll();
        if (fresh != null) {
            started.add(fresh);
        }
        return fresh != null ? fresh : largest;
    }

    void fail() {
        failed = true;
    }

    boolean hasFailed() {
        return failed;
    }
}
