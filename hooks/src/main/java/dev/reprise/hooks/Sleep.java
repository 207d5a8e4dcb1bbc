package dev.reprise.hooks;

import org.jspecify.annotations.Nullable;

/** What {@link Thread#sleep} calls, so that a checkpoint can wake a sleeping thread without the thread noticing. */
public final class Sleep {
    /** Sleeps on behalf of the threads that can be stopped. */
    public interface Handler {
        /** Returns the nanoseconds that are still to be slept. */
        long sleep(long nanos) throws InterruptedException;
    }

    private static final Object NEVER_NOTIFIED = new Object();
    private static final long NANOS_PER_MILLI = 1_000_000;
    private static volatile @Nullable Handler handler;

    private Sleep() {}

    public static void handleWith(Handler newHandler) {
        handler = newHandler;
    }

    /** Goes before the JDK's native sleep, and returns the nanoseconds that are left for it. */
    public static long before(long nanos) throws InterruptedException {
        Handler current = handler;
        return current == null ? nanos : current.sleep(nanos);
    }

    /** Takes the place of JDK 17's native {@code sleep}, which programs call directly. */
    @SuppressWarnings("ThreadPriorityCheck") // That is what sleep(0) does.
    public static void instead(long millis) throws InterruptedException {
        if (millis < 0) {
            throw new IllegalArgumentException("timeout value is negative");
        }
        long left = before(Math.min(millis, Long.MAX_VALUE / NANOS_PER_MILLI) * NANOS_PER_MILLI);
        long start = System.nanoTime();
        for (long slept = 0; slept < left; slept = System.nanoTime() - start) {
            waitOn(NEVER_NOTIFIED, (left - slept - 1) / NANOS_PER_MILLI + 1);
        }
        if (Thread.interrupted()) {
            throw interruption();
        }
        if (millis == 0) {
            Thread.yield();
        }
    }

    /** Waits once, and reports an interrupt as a sleep does. Parking would use up the thread's permit. */
    @SuppressWarnings("WaitNotInLoop") // The callers loop.
    public static void waitOn(Object monitor, long millis) throws InterruptedException {
        synchronized (monitor) {
            try {
                monitor.wait(millis);
            } catch (InterruptedException e) {
                throw interruption();
            }
        }
    }

    private static InterruptedException interruption() {
        return new InterruptedException("sleep interrupted");
    }
}
