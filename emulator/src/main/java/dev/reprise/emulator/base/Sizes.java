package dev.reprise.emulator.base;

/** Arithmetic on sizes and addresses. */
public final class Sizes {
    private Sizes() {}

    /** Rounds up to a multiple of a power of two. */
    public static long align(long value, long alignment) {
        return (value + alignment - 1) & -alignment;
    }
}
