package dev.reprise.hooks;

import jdk.internal.vm.annotation.Stable;

/** What {@link System#nanoTime} calls in a restored JVM, so that it carries on from the snapshot's time. */
public final class Clock {
    @Stable
    private static long offset;

    private Clock() {}

    /** May be called once, after {@link #raw} has been bound. */
    public static void continueFrom(long nanos) {
        offset = nanos - raw();
    }

    public static long nanoTime() {
        return raw() + offset;
    }

    /** Bound to the JVM's own function. */
    private static native long raw();
}
