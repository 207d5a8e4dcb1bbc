package dev.reprise.gpu.os;

import com.sun.jna.Native;
import com.sun.jna.NativeLibrary;
import com.sun.jna.Pointer;

/** The system calls that place memory at chosen addresses. */
public final class Libc {
    public static final int MAP_FIXED = 0x10;

    private static final int READ_WRITE = 3;
    private static final int PRIVATE_ANONYMOUS_NORESERVE = 0x2 | 0x20 | 0x4000;
    private static final int MADV_HUGEPAGE = 14;
    private static final long MAP_FAILED = -1;

    static {
        Native.register(Libc.class, NativeLibrary.getProcess());
    }

    public static final int PAGE = getpagesize();

    private Libc() {}

    /** Maps zeros there, which take no memory until they are touched. Returns false if the addresses are taken. */
    public static boolean claim(long address, long bytes) {
        // Linux follows a hint whenever the range is free.
        long granted = mmap(address, bytes, READ_WRITE, PRIVATE_ANONYMOUS_NORESERVE, -1, 0);
        if (granted != address && granted != MAP_FAILED) {
            munmap(granted, bytes);
        }
        return granted == address;
    }

    public static void preferHugePages(long address, long bytes) {
        madvise(address, bytes, MADV_HUGEPAGE);
    }

    /** Returns false if the system does not let the page round this address be written to. */
    public static boolean makeWritable(Pointer address) {
        return mprotect(Pointer.nativeValue(address) & -PAGE, PAGE, READ_WRITE) == 0;
    }

    public static Pointer open(String library, int flags) {
        return NativeLibrary.getProcess().getFunction("dlopen").invokePointer(new Object[] {library, flags});
    }

    public static native long mmap(long address, long bytes, int protection, int flags, int file, long offset);

    public static native int munmap(long address, long bytes);

    private static native int madvise(long address, long bytes, int advice);

    private static native int mprotect(long address, long bytes, int protection);

    private static native int getpagesize();
}
