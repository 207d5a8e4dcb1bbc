package dev.reprise.emulator.jcuda;

import static dev.reprise.emulator.device.Machine.machine;
import static dev.reprise.emulator.jcuda.Pointers.address;
import static dev.reprise.emulator.jcuda.Pointers.handle;
import static dev.reprise.emulator.jcuda.Pointers.setAddress;
import static dev.reprise.emulator.jcuda.Pointers.setHandle;

import dev.reprise.emulator.base.Result;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUmemPoolProps;
import jcuda.driver.CUmemoryPool;
import jcuda.driver.CUstream;
import org.jspecify.annotations.Nullable;

/** Memory pools, and allocations in stream order. */
public final class PoolCalls {
    private PoolCalls() {}

    public static void cuMemPoolCreate(CUmemoryPool pool, CUmemPoolProps properties) {
        Result.INVALID_VALUE.unless(
                properties.allocType == 1 && properties.location != null && properties.location.type == 1,
                "a pool holds pinned device memory");
        setHandle(pool, machine().pools.create(properties.location.id));
    }

    public static void cuMemPoolDestroy(CUmemoryPool pool) {
        machine().pools.destroy(handle(pool));
    }

    public static void cuMemPoolTrimTo(CUmemoryPool pool, long bytes) {
        machine().pools.check(handle(pool));
    }

    public static void cuMemAllocAsync(CUdeviceptr pointer, long bytes, CUstream stream) {
        setAddress(pointer, machine().pools.allocate(bytes, handle(stream)));
    }

    public static void cuMemAllocFromPoolAsync(
            CUdeviceptr pointer, long bytes, CUmemoryPool pool, @Nullable CUstream stream) {
        machine().pools.check(handle(pool));
        setAddress(pointer, machine().pools.allocate(bytes, handle(stream)));
    }

    public static void cuMemFreeAsync(CUdeviceptr pointer, @Nullable CUstream stream) {
        machine().pools.free(address(pointer), handle(stream));
    }
}
