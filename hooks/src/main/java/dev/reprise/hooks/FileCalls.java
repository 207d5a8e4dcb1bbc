package dev.reprise.hooks;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** What the JDK calls just before it changes a file, and as it lists a directory. */
public final class FileCalls {
    /** What the operands mean depends on the event. */
    public interface Listener {
        void before(int event, Object a, Object b, long w, long x, long y, long z) throws IOException;
    }

    private static volatile @Nullable Listener listener;

    private static volatile @Nullable Listings listings;

    private FileCalls() {}

    /** Gives a directory stream's next name, which is null at the end, in place of the one that the kernel gave. */
    public interface Listings {
        byte @Nullable [] next(byte @Nullable [] real, Object stream);
    }

    public static void listWith(Listings newListings) {
        listings = newListings;
    }

    public static byte @Nullable [] listed(byte @Nullable [] real, Object stream) {
        Listings current = listings;
        return current == null ? real : current.next(real, stream);
    }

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
