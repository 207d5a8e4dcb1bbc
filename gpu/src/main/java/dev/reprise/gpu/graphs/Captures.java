package dev.reprise.gpu.graphs;

import java.util.Collection;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The stream captures that are open. Thread-safe, and never blocks. */
final class Captures {
    private static final long PER_THREAD = 2;

    private final Map<Long, Open> byStream = new ConcurrentHashMap<>();

    /** The context is that of the stream, and the thread is the one that began the capture. */
    static final class Open {
        final long context;
        final Thread thread = Thread.currentThread();

        /** A stop has seen that thread blocked, so others may be launching for it. */
        volatile boolean needsHelp;

        private Open(long context) {
            this.context = context;
        }
    }

    void begun(long stream, long context) {
        byStream.put(key(stream), new Open(context));
    }

    /** The capture that began in this stream. */
    @Nullable
    Open of(long stream) {
        return byStream.get(key(stream));
    }

    /** Unless another thread has begun the next one already. */
    void ended(long stream, Open capture) {
        byStream.remove(key(stream), capture);
    }

    /** A stream or a context takes its captures with it. */
    void destroyed(long handle) {
        if (any()) {
            byStream.remove(handle);
            byStream.values().removeIf(open -> open.context == handle);
        }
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
