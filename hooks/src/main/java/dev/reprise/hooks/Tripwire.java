package dev.reprise.hooks;

import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/** What JDK methods call when they make state that no walk of the heap can see. */
public final class Tripwire {
    private static volatile @Nullable ObjIntConsumer<@Nullable Object[]> listener;

    private Tripwire() {}

    public static void listen(ObjIntConsumer<@Nullable Object[]> newListener) {
        listener = newListener;
    }

    public static void trip(@Nullable Object[] arguments, int wire) {
        ObjIntConsumer<@Nullable Object[]> current = listener;
        if (current != null) {
            current.accept(arguments, wire);
        }
    }
}
