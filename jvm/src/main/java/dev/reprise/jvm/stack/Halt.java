package dev.reprise.jvm.stack;

import org.jspecify.annotations.Nullable;

/**
 * What was left of the blocking call in which a thread stopped.
 *
 * @param time milliseconds for a sleep or a wait, and as {@code Unsafe.park} takes it for a park
 * @param monitor of a wait
 */
public record Halt(long time, boolean isAbsolute, @Nullable Object monitor) {
    /** At a poll. */
    public static final Halt RUNNING = new Halt(0, false, null);
}
