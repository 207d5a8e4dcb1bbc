package dev.reprise.hooks;

import java.util.Objects;
import jdk.internal.vm.annotation.Stable;
import org.jspecify.annotations.Nullable;

/** What is called in place of parking, unparking and {@link Object#wait}, so that a checkpoint can reach such threads. */
public final class Blocking {
    /** Does the real thing. */
    public interface Handler {
        void park(boolean isAbsolute, long time);

        void unpark(@Nullable Object thread);

        void waitOn(Object monitor, long millis) throws InterruptedException;
    }

    private static final int MOST_NANOS = 999_999;

    @Stable
    private static @Nullable Handler handler;

    private Blocking() {}

    /** Must be called once, before any code is rewritten to come here. */
    public static void handleWith(Handler newHandler) {
        handler = newHandler;
    }

    public static void park(@Nullable Object unsafe, boolean isAbsolute, long time) {
        Objects.requireNonNull(handler).park(isAbsolute, time);
    }

    public static void unpark(@Nullable Object unsafe, @Nullable Object thread) {
        Objects.requireNonNull(handler).unpark(thread);
    }

    public static void wait(Object monitor) throws InterruptedException {
        wait(monitor, 0);
    }

    public static void wait(Object monitor, long millis) throws InterruptedException {
        Objects.requireNonNull(handler).waitOn(monitor, millis);
    }

    @SuppressWarnings("WaitNotInLoop") // That call only throws.
    public static void wait(Object monitor, long millis, int nanos) throws InterruptedException {
        if (millis < 0 || nanos < 0 || nanos > MOST_NANOS) {
            monitor.wait(millis, nanos);
        }
        wait(monitor, nanos > 0 && millis < Long.MAX_VALUE ? millis + 1 : millis);
    }
}
