package dev.reprise.storage;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * The work of one write or read call. Opening a port is costly, so a worker stays with a part until its chunks run out,
 * and joins other workers only when no part is left unstarted.
 */
final class Transfer {
    /** Less than this takes about as long as starting a worker and opening its port. */
    static final long BYTES_PER_WORKER = 8 << 20;

    private final Deque<Claims> unstarted = new ArrayDeque<>();
    private final List<Claims> started = new ArrayList<>();
    private final long bytesPerWorker;
    private long bytes;
    private volatile boolean failed;

    /** A part, and the chunks of it that no worker has claimed. */
    static final class Claims {
        final Part part;
        private final int batch;
        private final AtomicInteger next = new AtomicInteger();

        private Claims(Part part, int batchBytes) {
            this.part = part;
            batch = Math.max(1, batchBytes / part.stored().chunkBytes);
        }

        /** Returns the first chunk of a batch, or -1 if none is left. */
        int claim() {
            int first = next.getAndAdd(batch);
            return first < part.count() ? first : -1;
        }

        int countFrom(int first) {
            return Math.min(batch, part.count() - first);
        }

        private long bytesLeft() {
            return part.stored().offset(part.count() - next.get());
        }
    }

    Transfer(List<Part> parts, Medium medium, long bytesPerWorker) {
        this.bytesPerWorker = bytesPerWorker;
        for (Part part : parts) {
            if (part.count() > 0) {
                unstarted.add(new Claims(part, medium.batchBytes));
                bytes += part.memory().size();
            }
        }
    }

    long usefulWorkers() {
        return (bytes + bytesPerWorker - 1) / bytesPerWorker;
    }

    /** Returns null when the other workers can finish the rest alone. */
    synchronized @Nullable Claims next() {
        Claims largest = null;
        for (int i = started.size() - 1; i >= 0; i--) {
            Claims claims = started.get(i);
            if (claims.bytesLeft() <= BYTES_PER_WORKER) {
                started.remove(i);
            } else if (largest == null || claims.bytesLeft() > largest.bytesLeft()) {
                largest = claims;
            }
        }
        Claims fresh = unstarted.poll();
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
