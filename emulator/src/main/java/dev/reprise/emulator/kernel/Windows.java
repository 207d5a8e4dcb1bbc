package dev.reprise.emulator.kernel;

/** Where the other spaces appear among generic addresses. Global and constant addresses are generic as they are. */
public final class Windows {
    public static final long SHARED = 1L << 56;
    public static final long LOCAL = 2L << 56;
    public static final long PARAMETERS = 3L << 56;
    public static final long FUNCTIONS = 4L << 56;

    private Windows() {}

    /** The window that holds an address, or 0 for global memory. */
    public static long of(long address) {
        return address & (-1L << 56);
    }
}
