package dev.reprise.agent.os;

import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/** Work on a daemon thread of its own. A pool's threads would be the program's, or outlive their use. */
public final class Task {
    private final FutureTask<Boolean> future;

    private Task(FutureTask<Boolean> future) {
        this.future = future;
    }

    public static Task start(ThreadGroup group, String name, Runnable work) {
        FutureTask<Boolean> future = new FutureTask<>(work, true);
        Thread thread = new Thread(group, future, "reprise-" + name);
        thread.setDaemon(true);
        thread.setContextClassLoader(Task.class.getClassLoader());
        thread.start();
        return new Task(future);
    }

    /** In the calling thread's group. */
    public static Task start(String name, Runnable work) {
        return start(Thread.currentThread().getThreadGroup(), name, work);
    }

    /** Waits, and throws what the work threw. */
    public void join() {
        try {
            future.get();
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
