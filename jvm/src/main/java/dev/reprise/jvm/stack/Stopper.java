package dev.reprise.jvm.stack;

import dev.reprise.hooks.SafePoint;
import dev.reprise.hooks.Sleep;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Holds one thread at a safe point, where it does errands for the thread that asked. */
public final class Stopper implements Sleep.Handler {
    private static final long NANOS_PER_MILLI = 1_000_000;
    private static final long LIFE_CHECK_MILLIS = 20;

    private final Thread thread;
    private final Object lock = new Object();
    private final Runnable poll = this::poll;
    private int checkpoint;
    private boolean wanted;
    private boolean stopped;
    private boolean interrupted;
    private long sleepLeft;
    private @Nullable Runnable errand;

    public Stopper(Thread thread) {
        this.thread = thread;
    }

    /** A sleep that is no place to stop is not offered again until the next checkpoint begins. */
    public void beginCheckpoint() {
        synchronized (lock) {
            checkpoint++;
        }
    }

    /**
     * Stops the thread at its next safe point, letting it leave the present one if it is stopped.
     *
     * @param deadline by {@link System#nanoTime}
     * @return false if the deadline came first, or the thread ended
     */
    public boolean stopAtNext(long deadline) throws InterruptedException {
        synchronized (lock) {
            stopped = false;
            setWanted(true);
            try {
                while (!stopped && thread.isAlive() && System.nanoTime() - deadline < 0) {
                    lock.wait(LIFE_CHECK_MILLIS);
                }
                return stopped;
            } finally {
                setWanted(false);
            }
        }
    }

    public void release() {
        synchronized (lock) {
            stopped = false;
            lock.notifyAll();
        }
    }

    /** Runs a task on the stopped thread. */
    public <T> T call(Callable<T> task) throws InterruptedException {
        FutureTask<T> future = new FutureTask<>(task);
        synchronized (lock) {
            errand = future;
            lock.notifyAll();
        }
        try {
            return future.get();
        } catch (ExecutionException e) {
            throw e.getCause() instanceof RuntimeException failure ? failure : new IllegalStateException(e.getCause());
        }
    }

    /** What was left of the sleep in which the thread stopped, rounded up. */
    public long sleepMillisLeft() {
        synchronized (lock) {
            return TimeUnit.NANOSECONDS.toMillis(sleepLeft) + (sleepLeft % NANOS_PER_MILLI == 0 ? 0 : 1);
        }
    }

    /** The stopped thread's own flag is clear while it waits. */
    public boolean wasInterrupted() {
        synchronized (lock) {
            return interrupted;
        }
    }

    @Override
    public long sleep(long nanos) throws InterruptedException {
        if (!thread.equals(Thread.currentThread())) {
            return nanos;
        }
        long start = System.nanoTime();
        int offeredTo = 0;
        synchronized (lock) {
            for (long left = nanos; ; left = Math.max(0, nanos - (System.nanoTime() - start))) {
                if (wanted && offeredTo != checkpoint) {
                    offeredTo = checkpoint;
                    stay(left);
                } else if (left < NANOS_PER_MILLI) {
                    return left;
                } else {
                    Sleep.waitOn(lock, left / NANOS_PER_MILLI);
                }
            }
        }
    }

    private void poll() {
        if (thread.equals(Thread.currentThread())) {
            synchronized (lock) {
                if (wanted) {
                    stay(0);
                }
            }
        }
    }

    private void stay(long left) {
        sleepLeft = left;
        interrupted = Thread.interrupted();
        stopped = true;
        setWanted(false);
        while (stopped) {
            Runnable next = errand;
            errand = null;
            if (next != null) {
                next.run();
            } else {
                try {
                    lock.wait();
                } catch (InterruptedException e) {
                    interrupted = true;
                }
            }
        }
        if (interrupted) {
            thread.interrupt();
        }
    }

    private void setWanted(boolean now) {
        wanted = now;
        SafePoint.request(now ? poll : null);
        lock.notifyAll();
    }
}
