package dev.reprise.emulator.device;

import dev.reprise.cuda.DriverException;
import dev.reprise.cuda.NodeParams;
import dev.reprise.emulator.base.Result;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A queue of work, which runs only when some thread waits for it, and then only as far as it must. A thread
 * that waits for a host function or a value gives up the machine's monitor meanwhile.
 */
final class Stream implements Handles.Owned {
    static final int NON_BLOCKING = 1;

    /** As on a GPU, a full queue makes the caller wait. */
    private static final int DEPTH = 1024;

    final int flags;
    int priority;
    private final Context context;
    private final Deque<Work> queue = new ArrayDeque<>();

    /** While there is one, work goes into its graph. */
    @Nullable
    Capture capture;

    /** One entry of the queue. */
    final class Work {
        private final Runnable action;
        private final List<Work> after = new ArrayList<>();
        private BooleanSupplier isReady = () -> true;
        boolean done;
        long finishedAt;

        private Work(Runnable action) {
            this.action = action;
        }

        void finish() {
            while (!advance()) {
                stall();
            }
        }

        /** Runs as far as it can without waiting, and returns whether this is done. */
        boolean advance() {
            boolean moves = true;
            while (!done && moves) {
                moves = step();
            }
            return done;
        }

        /** Gives the other streams a turn, or else the other threads. */
        void stall() {
            if (!stepOthers()) {
                pause();
            }
        }

        /** Makes some progress, so that a loop that polls comes to an end. Returns whether it was done before. */
        boolean poll() {
            if (done) {
                return true;
            }
            if (!step()) {
                stepOthers();
            }
            return false;
        }

        private boolean stepOthers() {
            boolean moved = false;
            for (Stream other : List.copyOf(context.streams)) {
                moved |= !other.queue.isEmpty() && other.step();
            }
            return moved;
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

    void enqueue(Runnable action) {
        enqueue(Operation.OPAQUE, action);
    }

    void enqueue(NodeParams params, Runnable action) {
        submit(new Operation(params, stream -> stream.add(action)));
    }

    /** Issues it now, or makes it a node of the capture. */
    void submit(Operation operation) {
        if (capture != null) {
            capture.add(this, operation);
        } else {
            operation.issue().accept(this);
        }
    }

    /** Enqueues a step that keeps the later ones back until a condition holds. */
    Work hold(BooleanSupplier until) {
        Work work = mark();
        work.isReady = until;
        return work;
    }

    /** For a call that a capture cannot hold. */
    void requireUncaptured() {
        Capture implicit = implicitCapture();
        if (capture != null) {
            capture.requireValid();
            throw capture.invalidate(Result.STREAM_CAPTURE_UNSUPPORTED, "the stream is being captured");
        } else if (implicit != null) {
            throw implicit.invalidate(Result.STREAM_CAPTURE_IMPLICIT, "a blocking stream is being captured");
        }
    }

    /** For the legacy stream: the capture of a stream that it would have to wait for. */
    @Nullable
    Capture implicitCapture() {
        for (Stream other : implicitlyBefore()) {
            if (other.capture != null) {
                return other.capture;
            }
        }
        return null;
    }

    private Work add(Runnable action) {
        requireUncaptured();
        if (queue.size() >= DEPTH) {
            queue.getFirst().finish();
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
        return add(() -> {});
    }

    void waitFor(Work other) {
        mark().after.add(other);
    }

    void synchronize() {
        requireUncaptured();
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
        if (!queue.isEmpty()) {
            queue.getLast().finish();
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

    /** Returns false if the first step cannot be taken yet. */
    private boolean step() {
        Work work = queue.getFirst();
        for (Work earlier : work.after) {
            if (!earlier.advance()) {
                return false;
            }
        }
        work.after.clear();
        if (context.fault == null && !work.isReady.getAsBoolean()) {
            return false;
        }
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
        return true;
    }

    /** Briefly, since nothing announces a write to memory. As in the driver, an interrupt does not end a wait. */
    @SuppressWarnings("WaitNotInLoop") // The callers have the loops.
    private static void pause() {
        boolean wasInterrupted = Thread.interrupted();
        try {
            Machine.machine().wait(1);
        } catch (InterruptedException e) {
            wasInterrupted = true;
        }
        if (wasInterrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
