package dev.reprise.jvm.threads;

import static dev.reprise.jvm.vm.Internals.UNSAFE;

import dev.reprise.hooks.Sleep;
import dev.reprise.jvm.stack.Halt;
import dev.reprise.seam.Unfinished;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Where one thread of the program is held for a checkpoint, and does errands meanwhile: only a thread itself can read
 * its frames. A thread in {@code Object.wait} cannot be held here, as it would keep its monitor; see {@link Waiter}.
 */
final class Gate {
    private static final long NANOS_PER_MILLI = 1_000_000;

    final Thread thread;
    final Waiter waiter = new Waiter(this);
    private final Runnable arrived;

    /** Mirrors the JVM's permit for {@code park}, which cannot be read. */
    volatile boolean hasPermit;

    private volatile boolean isWanted;
    private volatile boolean isParked;
    private volatile boolean isNudged;

    /** Counts the blocking calls. The thread does not stop again in the one that it was let out of. */
    private long blockingCall;

    private volatile long passedCall = -1;

    /** It does not stop while it holds all of these. */
    private volatile List<Object> mustReleaseOneOf = List.of();

    private volatile @Nullable Unfinished work;

    private @Nullable Halt halt;
    private @Nullable Runnable errand;

    Gate(Thread thread, Runnable arrived) {
        this.thread = thread;
        this.arrived = arrived;
    }

    // For the thread that takes the checkpoint.

    /** Stable. {@code Comparator.comparingLong} has one profile in the JIT, which is left to the program. */
    static void sort(List<Gate> gates, ToLongFunction<Gate> key) {
        gates.sort((first, second) -> Long.compare(key.applyAsLong(first), key.applyAsLong(second)));
    }

    /** Asks the thread to stop at its next safe point, and wakes it if that is where it is. */
    synchronized void request(Unfinished outside) {
        if (halt == null) {
            work = outside;
            isWanted = true;
            notifyAll();
            if (isParked) {
                isNudged = true;
                UNSAFE.unpark(thread);
            }
        }
    }

    /** Null unless the thread is held here. */
    synchronized @Nullable Halt halt() {
        return halt;
    }

    synchronized void release() {
        isWanted = false;
        passedCall = -1;
        mustReleaseOneOf = List.of();
        halt = null;
        notifyAll();
    }

    /** Lets the thread run on to another safe point. */
    synchronized void step() {
        release();
        passedCall = blockingCall;
        isWanted = true;
    }

    /** Lets the thread run on to a safe point at which it no longer holds one of these monitors. */
    synchronized void runOnWithout(List<Object> monitors) {
        release();
        mustReleaseOneOf = monitors;
        isWanted = true;
    }

    synchronized boolean isInterrupted() {
        return ThreadInternals.isInterrupted(thread);
    }

    /** After {@link #step}: the thread may stop again in the call that it blocks in. */
    void allowSameCall() {
        passedCall = -1;
    }

    void allowMonitors() {
        mustReleaseOneOf = List.of();
    }

    /** Runs a task on the thread, which must be held here or be a frozen waiter. */
    <T> T call(Callable<T> task) throws InterruptedException {
        FutureTask<T> future = new FutureTask<>(task);
        synchronized (this) {
            errand = future;
            notifyAll();
            waiter.nudge();
        }
        try {
            return future.get();
        } catch (ExecutionException e) {
            throw e.getCause() instanceof RuntimeException failure ? failure : new IllegalStateException(e.getCause());
        }
    }

    // For the thread itself.

    void poll() {
        blockingCall++;
        if (shouldStop()) {
            stay(Halt.RUNNING);
        }
    }

    /** Returns the nanoseconds that are left, which are less than this can time. */
    long sleep(long nanos) throws InterruptedException {
        blockingCall++;
        long start = System.nanoTime();
        for (long left = nanos; ; left = Math.max(0, nanos - (System.nanoTime() - start))) {
            if (shouldStop()) {
                stay(new Halt(left / NANOS_PER_MILLI + (left % NANOS_PER_MILLI == 0 ? 0 : 1), false, null));
            } else if (left < NANOS_PER_MILLI) {
                return left;
            } else {
                synchronized (this) {
                    if (!shouldStop()) {
                        Sleep.waitOn(this, left / NANOS_PER_MILLI);
                    }
                }
            }
        }
    }

    void park(boolean isAbsolute, long time) {
        blockingCall++;
        boolean isTimed = !isAbsolute && time != 0;
        long start = isTimed ? System.nanoTime() : 0;
        for (long left = time; !isTimed || left > 0; left = isTimed ? time - (System.nanoTime() - start) : time) {
            isParked = true;
            if (shouldStop()) {
                isParked = false;
                stay(new Halt(left, isAbsolute, null));
                continue;
            }
            UNSAFE.park(isAbsolute, left);
            isParked = false;
            boolean wasNudged = isNudged;
            isNudged = false;
            if (!wasNudged || hasPermit || ThreadInternals.isInterrupted(thread)) {
                hasPermit = false;
                return;
            }
        }
    }

    /** Holds the thread until it is released. */
    @SuppressWarnings("ThreadPriorityCheck") // It has no other way to wait.
    void stay(Halt where) {
        synchronized (this) {
            halt = where;
            isWanted = false;
            arrived.run();
        }
        while (!awaitRelease()) {
            // An interrupted thread cannot wait without clearing its flag, which other threads may be watching.
            Thread.yield();
        }
    }

    private synchronized boolean awaitRelease() {
        while (halt != null) {
            if (!runErrand()) {
                if (isInterrupted()) {
                    return false;
                }
                try {
                    wait();
                } catch (InterruptedException e) {
                    ThreadInternals.interrupt(thread);
                }
            }
        }
        return true;
    }

    /** Returns whether there was one. */
    synchronized boolean runErrand() {
        Runnable next = errand;
        errand = null;
        if (next != null) {
            next.run();
        }
        return next != null;
    }

    void announce() {
        arrived.run();
    }

    private boolean shouldStop() {
        if (!isWanted || passedCall == blockingCall) {
            return false;
        }
        Unfinished outside = work;
        if (outside != null && outside.holds(thread)) {
            return false;
        }
        List<Object> monitors = mustReleaseOneOf;
        for (Object monitor : monitors) {
            if (!Thread.holdsLock(monitor)) {
                return true;
            }
        }
        return monitors.isEmpty();
    }
}
