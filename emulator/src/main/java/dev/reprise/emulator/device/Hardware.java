package dev.reprise.emulator.device;

import dev.reprise.emulator.base.Result;
import dev.reprise.emulator.kernel.Warp;

/** The limits of the emulated GPU: an H100's, but with few multiprocessors, as programs size their grids by them. */
public final class Hardware {
    public static final int MULTIPROCESSORS = 4;
    public static final int COMPUTE_CAPABILITY = 90;
    static final int THREADS_PER_BLOCK = 1024;
    static final int BLOCK_DEPTH = 64;
    static final int GRID_HEIGHT = 65535;
    static final int THREADS_PER_MULTIPROCESSOR = 2048;
    static final int BLOCKS_PER_MULTIPROCESSOR = 32;
    static final int SHARED_PER_BLOCK = 48 << 10;
    static final int SHARED_PER_BLOCK_OPT_IN = 227 << 10;
    static final int SHARED_PER_MULTIPROCESSOR = 228 << 10;
    static final int SHARED_RESERVED_PER_BLOCK = 1 << 10;
    static final int ALIGNMENT = 512;

    private static final int LAST_ATTRIBUTE = 147;

    private Hardware() {}

    /** A {@code CUdevice_attribute}. Features that the emulator lacks read as 0. */
    static int attribute(int attribute, int ordinal) {
        Result.INVALID_VALUE.unless(attribute > 0 && attribute <= LAST_ATTRIBUTE, "no such device attribute");
        return switch (attribute) {
            case 1, 2, 3 -> THREADS_PER_BLOCK;
            case 4 -> BLOCK_DEPTH;
            case 5, 11 -> Integer.MAX_VALUE; // grid width, pitch
            case 6, 7 -> GRID_HEIGHT;
            case 8 -> SHARED_PER_BLOCK;
            case 9, 12, 82 -> 65536; // constant memory, registers per block and per multiprocessor
            case 10 -> Warp.LANES;
            case 13, 36 -> 1_000_000; // clock rates, in kHz
            case 14 -> ALIGNMENT;
            case 16 -> MULTIPROCESSORS;
            case 21, 22 -> CudaArrays.MAX_WIDTH;
            case 23 -> CudaArrays.MAX_HEIGHT;
            case 24, 25, 26 -> CudaArrays.MAX_SIDE;
            case 51 -> TextureObjects.PITCH_ALIGNMENT;
            case 33 -> ordinal + 1; // PCI bus
            case 37 -> 64; // memory bus width
            case 38 -> 1 << 20; // L2 cache
            case 39 -> THREADS_PER_MULTIPROCESSOR;
            case 75 -> COMPUTE_CAPABILITY / 10;
            case 76 -> COMPUTE_CAPABILITY % 10;
            case 81 -> SHARED_PER_MULTIPROCESSOR;
            case 97 -> SHARED_PER_BLOCK_OPT_IN;
            case 106 -> BLOCKS_PER_MULTIPROCESSOR;
            case 111 -> SHARED_RESERVED_PER_BLOCK;
            // Overlap, mapped host memory, concurrent kernels, copy engines, unified addressing, stream priorities,
            // host pointers for registered memory, virtual memory, host registration, managed memory and concurrent
            // access to it.
            case 15, 19, 31, 40, 41, 78, 91, 102, 99, 83, 89 -> 1;
            default -> 0;
        };
    }
}
