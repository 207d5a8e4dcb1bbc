package dev.reprise.storage;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Daemon threads that are started on demand in the caller's group, are reused, and have all ended after close. */
public final class Crew implements ThreadFactory, AutoCloseable {
    private final ExecutorService pool = Executors.newCachedThreadPool(this);
    private final List<Thread> threads = new ArrayList<>();

    public interface Task {
        void run() throws IOException;
    }

    @Override
    public synchronized Thread newThread(Runnable work) {
        Thread thread = new Thread(
                Thread.currentThread().getThreadGroup(), work, "reprise-storage-" + threads.size(), 0, false);
        thread.setDaemon(true);
        threads.add(thread);
        return thread;
    }

    /** Shares many tasks among a few. */
    public static List<Task> shared(List<Task> tasks, int workers) {
        Queue<Task> left = new ConcurrentLinkedQueue<>(tasks);
        return Collections.nCopies(Math.min(tasks.size(), workers), () -> {
            for (Task task; (task = left.poll()) != null; ) {
                task.run();
            }
        });
    }

    /** Runs the tasks side by side and throws the first failure. Whatever happens, none is running afterwards. */
    public void runAll(List<? extends Task> tasks) throws IOException {
        AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
        Semaphore finished = new Semaphore(0);
        int started = 0;
        try {
            for (Task task : tasks) {
                pool.execute(new Runnable() {
                    @Override
                    public void run() {
                        try {
                            task.run();
                        } catch (Throwable e) {
                            failure.compareAndSet(null, e);
                        } finally {
                            finished.release();
                        }
                    }
                });
                started++;
            }
        } finally {
            finished.acquireUninterruptibly(started);
        }
        Throwable first = failure.get();
        if (first instanceof RuntimeException e) {
            throw e;
        } else if (first instanceof Error e) {
            throw e;
        } else if (first != null) {
            throw first instanceof IOException e ? e : new IOException(first);
        }
    }

    /** Call it only when no {@link #runAll} is in progress. */
    @Override
    public synchronized void close() {
        pool.shutdown();
        boolean interrupted = false;
        for (Thread thread : threads) {
            while (thread.isAlive()) {
                try {
                    thread.join();
                } catch (InterruptedException e) {
                    interrupted = true;
                }
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
