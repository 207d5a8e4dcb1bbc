package dev.reprise.gpu.libcuda;

import static dev.reprise.gpu.libcuda.NativeDriver.check;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.jna.Native;
import dev.reprise.cuda.MemoryDriver;

final class NativeMemoryDriver implements MemoryDriver {
    private static final int ATTACH_GLOBAL = 1;
    private static final int NOT_FOUND = 500;

    private static final class Symbols {
        static {
            NativeDriver.bind(Symbols.class);
        }

        static native int cuMemAlloc_v2(long[] address, long bytes);

        static native int cuMemAllocManaged(long[] address, long bytes, int flags);

        static native int cuMemFree_v2(long address);

        static native int cuMemAdvise(long address, long bytes, int advice, int device);

        static native int cuMemGetAddressRange_v2(long[] start, long[] bytes, long address);

        static native int cuModuleGetGlobal_v2(long[] address, long[] bytes, long module, byte[] name);
    }

    @Override
    public Steering steer() {
        return new MmapSteering();
    }

    @Override
    public long memAlloc(long bytes) {
        long[] out = new long[1];
        check("cuMemAlloc", Symbols.cuMemAlloc_v2(out, bytes));
        return out[0];
    }

    @Override
    public long memAllocManaged(long bytes) {
        long[] out = new long[1];
        check("cuMemAllocManaged", Symbols.cuMemAllocManaged(out, bytes, ATTACH_GLOBAL));
        return out[0];
    }

    @Override
    public void memFree(long address) {
        check("cuMemFree", Symbols.cuMemFree_v2(address));
    }

    @Override
    public void memAdvise(long address, long bytes, int advice, int device) {
        check("cuMemAdvise", Symbols.cuMemAdvise(address, bytes, advice, device));
    }

    @Override
    public long[] memGetAddressRange(long address) {
        long[] start = new long[1];
        long[] bytes = new long[1];
        check("cuMemGetAddressRange", Symbols.cuMemGetAddressRange_v2(start, bytes, address));
        return new long[] {start[0], bytes[0]};
    }

    @Override
    public void memHostRegister(long address, long bytes, int flags) {
        check("cuMemHostRegister", LibCuda.cuMemHostRegister_v2(address, bytes, flags));
    }

    @Override
    public void memHostUnregister(long address) {
        check("cuMemHostUnregister", LibCuda.cuMemHostUnregister(address));
    }

    @Override
    public long moduleGetGlobal(long module, String name) {
        long[] out = new long[1];
        int result = Symbols.cuModuleGetGlobal_v2(out, new long[1], module, Native.toByteArray(name, UTF_8));
        if (result == NOT_FOUND) {
            return 0;
        }
        check("cuModuleGetGlobal", result);
        return out[0];
    }
}
