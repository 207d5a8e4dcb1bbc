package dev.reprise.hooks;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** What the JDK calls just before it changes a file. */
public final class FileCalls {
    /** What the operands mean depends on the event. */
    public interface Listener {
        void before(int event, Object a, Object b, long w, long x, long y, long z) throws IOException;
    }

    private static volatile @Nullable Listener listener;

    private FileCalls() {}

    public static void listen(Listener newListener) {
        listener = newListener;
    }

    public static void before(int event, Object a, Object b, long w, long x, long y, long z) throws IOException {
        Listener current = listener;
        if (current != null) {
            current.before(event, a, b, w, x, y, z);
        }
    }
}
