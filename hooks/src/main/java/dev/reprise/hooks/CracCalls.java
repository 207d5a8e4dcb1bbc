package dev.reprise.hooks;

/** What the rewritten methods of {@code org.crac} call. */
public final class CracCalls {
    @SuppressWarnings("NullAway.Init") // Set before any class is rewritten.
    private static volatile Handler handler;

    private CracCalls() {}

    /** Where the calls go. */
    public interface Handler {
        void register(Object resource);

        /** Takes the calling thread's checkpoint a step further. If that returns false, it polls and calls again. */
        boolean checkpointRestore(Class<?> core) throws Exception;

        /** In milliseconds since the epoch, or -1 if this JVM was not restored. */
        long restoreTime();
    }

    public static void forwardTo(Handler target) {
        handler = target;
    }

    public static void register(Object resource) {
        handler.register(resource);
    }

    public static boolean checkpointRestore(Class<?> core) throws Exception {
        return handler.checkpointRestore(core);
    }

    public static long getRestoreTime() {
        return handler.restoreTime();
    }

    public static long getUptimeSinceRestore() {
        long time = handler.restoreTime();
        return time < 0 ? time : System.currentTimeMillis() - time;
    }
}
