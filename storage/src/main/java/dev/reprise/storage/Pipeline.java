package dev.reprise.storage;

import dev.reprise.seam.Region;
import dev.reprise.seam.RepriseException;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.ReentrantReadWriteLock;

/** The workers of one draft or reader, shared by its concurrent calls. */
final class Pipeline<L extends Lane> implements AutoCloseable {
    interface LaneFactory<L> {
        L open();
    }

    private final LaneFactory<L> factory;
    private final Crew crew = new Crew();
    private final List<L> lanes = new ArrayList<>();
    /** Last in, first out, so that a run of small calls keeps to one buffer and one file. */
    private final Deque<L> idle = new ArrayDeque<>();

    private final Semaphore laneLimit;
    /** Calls share it. Close takes it alone, so no buffer is unmapped while in use. */
    private final ReentrantReadWriteLock inUse = new ReentrantReadWriteLock();

    private volatile boolean stopped;

    Pipeline(int workersPerCall, LaneFactory<L> factory) {
        this.factory = factory;
        // This bounds host memory, and still leaves room for a small call beside two large ones.
        laneLimit = new Semaphore(2 * workersPerCall + 1, true);
    }

    /** @param nice if above 0, the workers give way to other threads from then on */
    void run(Transfer transfer, int mostWorkers, int nice) throws IOException {
        Crew.Task worker = new Crew.Task() {
            @Override
            public void run() throws IOException {
                if (nice > 0) {
                    Libc.setpriority(0, 0, nice);
                }
                work(transfer);
            }
        };
        runAll(Collections.nCopies((int) Math.min(mostWorkers, transfer.usefulWorkers()), worker));
    }

    void runAll(List<? extends Crew.Task> tasks) throws IOException {
        inUse.readLock().lock();
        try {
            checkRunning();
            crew.runAll(tasks);
        } finally {
            inUse.readLock().unlock();
        }
    }

    private void work(Transfer transfer) throws IOException {
        L lane = null;
        laneLimit.acquireUninterruptibly();
        try {
            for (Transfer.Claims claims; !transfer.hasFailed() && (claims = transfer.next()) != null; ) {
                lane = lane != null ? lane : takeLane();
                try (Region.Port port = claims.part.memory().open(lane.staging())) {
                    for (int first; !transfer.hasFailed() && (first = claims.claim()) >= 0; ) {
                        checkRunning();
                        lane.move(port, claims.part, first, claims.countFrom(first));
                    }
                    lane.complete(port);
                }
            }
        } catch (Throwable e) {
            transfer.fail();
            // It may be in the middle of a batch, so no other call gets it.
            lane = null;
            throw e;
        } finally {
            if (lane != null) {
                giveBack(lane);
            }
            laneLimit.release();
        }
    }

    private synchronized L takeLane() {
        L lane = idle.poll();
        if (lane == null) {
            lane = factory.open();
            lanes.add(lane);
        }
        return lane;
    }

    private synchronized void giveBack(L lane) {
        idle.push(lane);
    }

    synchronized List<L> lanes() {
        return List.copyOf(lanes);
    }

    /** Makes calls throw: those in progress after their current chunks, and all later ones. */
    void stop() {
        stopped = true;
    }

    void checkRunning() {
        if (stopped) {
            throw new RepriseException("The transfer of the snapshot was stopped.");
        }
    }

    @Override
    public void close() {
        stop();
        inUse.writeLock().lock();
        try {
            crew.close();
            closeLanes();
        } finally {
            inUse.writeLock().unlock();
        }
    }

    private synchronized void closeLanes() {
        for (L lane : lanes) {
            lane.close();
        }
        lanes.clear();
        idle.clear();
    }
}
