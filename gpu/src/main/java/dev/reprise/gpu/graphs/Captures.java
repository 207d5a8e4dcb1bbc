package dev.reprise.gpu.graphs;

import java.util.Collection;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The stream captures that are open. Thread-safe, and never blocks. */
final class Captures {
    private static final long PER_THREAD = 2;

    private final Map<Long, Open> byStream = new ConcurrentHashMap<>();

    /** The context is that of the stream, and the thread is the one that began the capture. */
    record Open(long context, Thread thread) {}

    void begun(long stream, long context) {
        byStream.put(key(stream), new Open(context, Thread.currentThread()));
    }

    void ended(long stream) {
        byStream.remove(key(stream));
    }

    boolean any() {
        return !byStream.isEmpty();
    }

    Collection<Open> all() {
        return byStream.values();
    }

    /** One handle stands for another stream on each thread. */
    private static long key(long stream) {
        return stream == PER_THREAD ? -Thread.currentThread().getId() : stream;
    }
}
