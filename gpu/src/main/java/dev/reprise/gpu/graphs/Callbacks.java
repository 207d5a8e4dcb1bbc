package dev.reprise.gpu.graphs;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Collection;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Knows which threads are running the program's callbacks. Thread-safe. It must not take the state's monitor, whose
 * holder may be waiting for a callback.
 */
final class Callbacks {
    private final Map<Long, Running> running = new ConcurrentHashMap<>();

    /** How many callbacks each thread has queued that have not finished. */
    private final Map<Long, Integer> queued = new ConcurrentHashMap<>();

    /** @param since by {@link System#nanoTime} */
    record Running(Thread thread, Object function, long since) {}

    void count(long threadId, int change) {
        queued.merge(threadId, change, (a, b) -> a + b == 0 ? null : a + b);
    }

    boolean hasQueued(Thread thread) {
        return queued.containsKey(thread.getId());
    }

    boolean isRunningOn(Thread thread) {
        return running.containsKey(thread.getId());
    }

    Collection<Running> running() {
        return running.values();
    }

    /** On the driver's thread. Throws what the callback throws. */
    void run(Method method, Object function, @Nullable Object... arguments) throws Throwable {
        Thread thread = Thread.currentThread();
        running.put(thread.getId(), new Running(thread, function, System.nanoTime()));
        try {
            method.invoke(function, arguments);
        } catch (InvocationTargetException e) {
            throw Objects.requireNonNullElse(e.getCause(), e);
        } finally {
            running.remove(thread.getId());
        }
    }
}
