package dev.reprise.hooks;

import org.jspecify.annotations.Nullable;

/** Where a thread stops for a checkpoint. */
public final class SafePoint {
    private static volatile @Nullable Runnable pending;

    private SafePoint() {}

    /**
     * Must be the first thing that a static method does. A thread stopped here is saved as about to call that method,
     * and a restore calls it again with the same arguments.
     */
    public static void poll() {
        Runnable stop = pending;
        if (stop != null) {
            stop.run();
        }
    }

    /** Makes every thread that polls run {@code stop}; null ends that. */
    public static void request(@Nullable Runnable stop) {
        pending = stop;
    }
}
