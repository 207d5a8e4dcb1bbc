package dev.reprise.jvm.threads;

import dev.reprise.jvm.stack.SavedStack;

/** A thread of the program, where a checkpoint found it. */
public record SavedThread(Thread thread, SavedStack stack, Flags flags) {
    /**
     * What a thread has besides its frames.
     *
     * @param isWaiting whether it is in {@code Object.wait}
     * @param isWaitOver whether that is about to return
     */
    public record Flags(boolean isInterrupted, boolean hasPermit, boolean isWaiting, boolean isWaitOver) {
        public int bits() {
            return (isInterrupted ? 1 : 0) | (hasPermit ? 2 : 0) | (isWaiting ? 4 : 0) | (isWaitOver ? 8 : 0);
        }

        public static Flags of(int bits) {
            return new Flags((bits & 1) != 0, (bits & 2) != 0, (bits & 4) != 0, (bits & 8) != 0);
        }
    }
}
