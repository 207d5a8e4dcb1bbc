package dev.reprise.agent.os;

import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;

/** Work on a daemon thread of its own. A pool's threads would be the program's, or outlive their use. */
public final class Task<T> {
    private final FutureTask<T> future;

    private Task(FutureTask<T> future) {
        this.future = future;
    }

    public static Task<?> start(ThreadGroup group, String name, Runnable work) {
        return compute(group, name, Executors.callable(work, true));
    }

    public static <T> Task<T> compute(ThreadGroup group, String name, Callable<T> work) {
        FutureTask<T> future = new FutureTask<>(work);
        Thread thread = new Thread(group, future, "reprise-" + name);
        thread.setDaemon(true);
        thread.setContextClassLoader(Task.class.getClassLoader());
        thread.start();
        return new Task<>(future);
    }

    /** In the calling thread's group. */
    public static Task<?> start(String name, Runnable work) {
        return start(Thread.currentThread().getThreadGroup(), name, work);
    }

    /** Waits, and throws what the work threw. */
    public T join() {
        try {
            return future.get();
        } catch (ExecutionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException failure ? failure : new IllegalStateException(e.getCause());
        } catch (InterruptedException e) {
            throw new IllegalStateException("Nothing interrupts Reprise's threads", e);
        }
    }
}
