package dev.reprise.hooks;

import org.jspecify.annotations.Nullable;

/** What JCuda's rewritten methods call on the way to their native methods. */
public final class CudaCalls {
    @SuppressWarnings("NullAway.Init") // Set before any class is rewritten.
    private static volatile Handler handler;

    private CudaCalls() {}

    /** Where the calls go. */
    public interface Handler {
        /** A JCuda handle object that holds the value by which this process's driver knows {@code handle}. */
        @Nullable
        Object real(@Nullable Object handle);

        /** Comes before a call that copies and waits. */
        void beforeBlocking();

        /** Whether a call that failed with this code may succeed now. */
        boolean mayRetry(Class<?> owner, int code);

        /** Takes the place of a native method, given as its name followed by its descriptor. */
        @Nullable
        Object call(Class<?> owner, String method, @Nullable Object[] arguments);
    }

    public static void forwardTo(Handler target) {
        handler = target;
    }

    public static @Nullable Object real(@Nullable Object handle) {
        return handler.real(handle);
    }

    public static @Nullable Object call(Class<?> owner, String method, @Nullable Object[] arguments) {
        return handler.call(owner, method, arguments);
    }

    public static boolean mayRetry(int code, Class<?> owner) {
        return code != 0 && handler.mayRetry(owner, code);
    }

    public static void beforeBlocking() {
        handler.beforeBlocking();
    }
}
