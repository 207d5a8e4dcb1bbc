package dev.reprise.jvm.threads;

import static dev.reprise.jvm.vm.Internals.UNSAFE;

import dev.reprise.jvm.stack.Halt;
import dev.reprise.jvm.vm.Internals;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * A thread's {@code Object.wait}. It counts as stopped while it waits. Once all other threads have stopped too it is
 * frozen, which keeps it from returning, and an interrupt wakes it for errands. As no program code runs then, that
 * interrupt cannot be mistaken for the program's, and no notification can pass it by.
 *
 * <p>A wait that is never frozen takes no lock and reads no clock. Freezing claims it, by negating its ticket, and
 * from then on it goes by the gate's lock.
 */
final class Waiter {
    /** How often a thread whose wait is over looks whether it is still frozen. */
    private static final long THAW_CHECK_MILLIS = 1;

    private static final long NONE = 0;
    private static final long TICKET = Internals.offset(Waiter.class, "ticket");
    private static final AtomicLong TICKETS = new AtomicLong();

    private final Gate gate;

    /** Publishes the three fields after it. */
    private volatile long ticket;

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
        return ticket == NONE ? null : monitor;
    }

    /** Names the wait. One that began later, in any thread, has a greater ticket. */
    long ticket() {
        return Math.abs(ticket);
    }

    /** Returns false if the thread is no longer in the wait that has this ticket. */
    boolean freeze(long ifTicket) {
        synchronized (gate) {
            isFrozen = ifTicket != NONE
                    && (ticket == -ifTicket || UNSAFE.compareAndSetLong(this, TICKET, ifTicket, -ifTicket));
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

    void waitOn(Object object, long timeout) throws InterruptedException {
        boolean isRestored = isFrozen;
        long own = TICKETS.incrementAndGet();
        monitor = object;
        millis = timeout;
        since = timeout == 0 ? 0 : System.nanoTime();
        UNSAFE.putLongRelease(this, TICKET, isRestored ? -own : own);
        Throwable thrown = waitOnce(object, isRestored ? announce(timeout) : timeout);
        if (!UNSAFE.compareAndSetLong(this, TICKET, own, NONE)) {
            thrown = finishClaimed(object, thrown);
        }
        monitor = null;
        if (thrown != null) {
            UNSAFE.throwException(thrown);
        }
    }

    /** Returns how long the first wait is to be. */
    private long announce(long timeout) {
        synchronized (gate) {
            gate.announce();
            return isOver ? THAW_CHECK_MILLIS : timeout;
        }
    }

    /** Returns what it threw. */
    @SuppressWarnings("WaitNotInLoop") // The loop is the program's.
    private static @Nullable Throwable waitOnce(Object object, long timeout) {
        try {
            object.wait(timeout);
            return null;
        } catch (Throwable e) {
            return e;
        }
    }

    /** Carries on after the first waking, and returns what the program's call is to throw. */
    private @Nullable Throwable finishClaimed(Object object, @Nullable Throwable first) {
        for (Throwable thrown = first; ; ) {
            if (thrown != null && !(thrown instanceof InterruptedException)) {
                awaitThawAfterFailure();
                return thrown;
            }
            long next;
            synchronized (gate) {
                noteWaking(thrown != null);
                if (isFrozen) {
                    gate.runErrand();
                } else if (isOver) {
                    return !end() ? null : thrown != null ? thrown : new InterruptedException();
                }
                next = isOver ? THAW_CHECK_MILLIS : left();
            }
            thrown = waitOnce(object, next);
        }
    }

    /** As when the thread does not hold the monitor, which is too slow to ask beforehand. It fails again if restored. */
    @SuppressWarnings("ThreadPriorityCheck") // It has no monitor to wait on.
    private void awaitThawAfterFailure() {
        while (true) {
            synchronized (gate) {
                wasInterrupted |= Thread.interrupted() && !isNudged;
                isNudged = false;
                isOver = true;
                if (!isFrozen) {
                    if (end()) {
                        ThreadInternals.interrupt(gate.thread);
                    }
                    return;
                }
                gate.runErrand();
            }
            Thread.yield();
        }
    }

    /** Returns whether the program has interrupted the thread. */
    private boolean end() {
        boolean interrupted = wasInterrupted;
        wasInterrupted = false;
        isOver = false;
        ticket = NONE;
        return interrupted;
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
