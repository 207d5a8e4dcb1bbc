package dev.reprise.emulator.device;

import dev.reprise.cuda.DriverException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** A queue of work, which runs only when some thread waits for it, and then only as far as it must. */
final class Stream implements Handles.Owned {
    static final int NON_BLOCKING = 1;

    /** As on a GPU, a full queue makes the caller wait. */
    private static final int DEPTH = 1024;

    final int flags;
    int priority;
    private final Context context;
    private final Deque<Work> queue = new ArrayDeque<>();

    /** One entry of the queue. */
    final class Work {
        private final Runnable action;
        private final List<Work> after = new ArrayList<>();
        boolean done;
        long finishedAt;

        private Work(Runnable action) {
            this.action = action;
        }

        void finish() {
            while (!done) {
                step();
            }
        }

        /** Makes some progress, so that a loop that polls comes to an end. Returns whether it was done before. */
        boolean poll() {
            if (done) {
                return true;
            }
            step();
            return false;
        }
    }

    Stream(Context context, int flags, int priority) {
        this.context = context;
        this.flags = flags;
        this.priority = priority;
    }

    @Override
    public Context context() {
        return context;
    }

    Work enqueue(Runnable action) {
        if (queue.size() >= DEPTH) {
            step();
        }
        Work work = new Work(action);
        for (Stream other : implicitlyBefore()) {
            if (!other.queue.isEmpty()) {
                work.after.add(other.queue.getLast());
            }
        }
        queue.add(work);
        return work;
    }

    /** Enqueues a point in time. */
    Work mark() {
        return enqueue(() -> {});
    }

    void waitFor(Work other) {
        mark().after.add(other);
    }

    void synchronize() {
        if (this == context.legacy) {
            mark();
        }
        drain();
        context.requireUsable();
    }

    /** As {@link Work#poll}, for all that {@link #synchronize} waits for. */
    boolean poll() {
        boolean idle = queue.isEmpty() || queue.getLast().poll();
        if (this == context.legacy) {
            for (Stream other : implicitlyBefore()) {
                idle &= other.poll();
            }
        }
        return idle;
    }

    void drain() {
        while (!queue.isEmpty()) {
            step();
        }
    }

    boolean isIdle() {
        return queue.isEmpty();
    }

    /** The legacy default stream and the blocking streams wait for each other. */
    private List<Stream> implicitlyBefore() {
        if (this != context.legacy) {
            return flags == NON_BLOCKING ? List.of() : List.of(context.legacy);
        }
        List<Stream> blocking = new ArrayList<>();
        for (Stream other : context.streams) {
            if (other != this && other.flags != NON_BLOCKING) {
                blocking.add(other);
            }
        }
        return blocking;
    }

    private void step() {
        Work work = queue.getFirst();
        for (Work earlier : work.after) {
            earlier.finish();
        }
        work.after.clear();
        queue.removeFirst();
        work.done = true;
        try {
            if (context.fault == null) {
                work.action.run();
            }
        } catch (DriverException e) {
            context.fault = e;
        }
        // A GPU has its own clock, which a restore does not set as it does System.nanoTime.
        work.finishedAt = ChronoUnit.NANOS.between(Instant.EPOCH, Instant.now());
    }
}
