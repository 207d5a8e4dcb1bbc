package dev.reprise.jvm.threads;

import dev.reprise.jvm.stack.Halt;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A thread's {@code Object.wait}. It counts as stopped while it waits. Once all other threads have stopped too it is
 * frozen, which keeps it from returning, and an interrupt wakes it for errands. As no program code runs then, that
 * interrupt cannot be mistaken for the program's, and no notification can pass it by.
 */
final class Waiter {
    /** How often a thread whose wait is over looks whether it is still frozen. */
    private static final long THAW_CHECK_MILLIS = 1;

    private final Gate gate;
    private @Nullable Object monitor;
    private long since;
    private long millis;
    private boolean isFrozen;
    private boolean isNudged;
    private boolean isOver;
    private boolean wasInterrupted;

    Waiter(Gate gate) {
        this.gate = gate;
    }

    /** Null unless the thread is in a wait. */
    @Nullable
    Object monitor() {
        synchronized (gate) {
            return monitor;
        }
    }

    /** When the wait began, by {@link System#nanoTime}. */
    long since() {
        synchronized (gate) {
            return since;
        }
    }

    /** Returns false if the thread is no longer in the wait that began then. */
    boolean freeze(long ifSince) {
        synchronized (gate) {
            isFrozen = monitor != null && since == ifSince;
            return isFrozen;
        }
    }

    /** For a restored thread, which is about to wait again. */
    void freezeNext(boolean itIsOver, boolean byInterrupt) {
        synchronized (gate) {
            isFrozen = true;
            isOver = itIsOver;
            wasInterrupted = byInterrupt;
        }
    }

    void thaw() {
        synchronized (gate) {
            isFrozen = false;
        }
    }

    Halt halt() {
        synchronized (gate) {
            return new Halt(left(), false, monitor);
        }
    }

    /** Whether the thread has been notified, has timed out or has been interrupted. */
    boolean isOver() {
        synchronized (gate) {
            return isOver;
        }
    }

    boolean wasInterrupted() {
        synchronized (gate) {
            return wasInterrupted;
        }
    }

    /** The caller holds the gate's lock. */
    void nudge() {
        if (isFrozen && !isOver && !ThreadInternals.isInterrupted(gate.thread)) {
            isNudged = true;
            ThreadInternals.interrupt(gate.thread);
        }
    }

    /** The thread holds the monitor. */
    void waitOn(Object object, long timeout) throws InterruptedException {
        long next;
        synchronized (gate) {
            monitor = object;
            since = System.nanoTime();
            millis = timeout;
            isOver &= isFrozen;
            next = isOver ? THAW_CHECK_MILLIS : timeout;
            if (isFrozen) {
                gate.announce();
            }
        }
        while (true) {
            InterruptedException thrown = null;
            try {
                object.wait(next);
            } catch (InterruptedException e) {
                thrown = e;
            }
            synchronized (gate) {
                noteWaking(thrown != null);
                if (isFrozen) {
                    gate.runErrand();
                } else if (isOver) {
                    monitor = null;
                    if (wasInterrupted) {
                        wasInterrupted = false;
                        throw thrown != null ? thrown : new InterruptedException();
                    }
                    return;
                }
                next = isOver ? THAW_CHECK_MILLIS : left();
            }
        }
    }

    private void noteWaking(boolean threw) {
        boolean byProgram = threw;
        if (isNudged) {
            isNudged = false;
            // If the flag is set although the wait threw, there were two interrupts.
            byProgram = Thread.interrupted() && threw;
        }
        wasInterrupted |= byProgram;
        isOver |= byProgram || !threw;
    }

    /** Never 0 for a timed wait, as that means for ever. */
    private long left() {
        return millis == 0 ? 0 : Math.max(1, millis - TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - since));
    }
}
