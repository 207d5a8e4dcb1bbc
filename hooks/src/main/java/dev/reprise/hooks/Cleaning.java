package dev.reprise.hooks;

import org.jspecify.annotations.Nullable;

/** What the JDK calls before it takes up a cleaning action or a finaliser. */
public final class Cleaning {
    private static volatile @Nullable Runnable gate;

    private Cleaning() {}

    public static void enter() {
        Runnable closed = gate;
        if (closed != null) {
            closed.run();
        }
    }

    /** Makes every thread that enters run this first; null ends that. */
    public static void guard(@Nullable Runnable newGate) {
        gate = newGate;
    }
}
