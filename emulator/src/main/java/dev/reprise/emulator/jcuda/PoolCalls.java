package dev.reprise.emulator.jcuda;

import static dev.reprise.emulator.device.Machine.machine;
import static dev.reprise.emulator.jcuda.Pointers.address;
import static dev.reprise.emulator.jcuda.Pointers.handle;
import static dev.reprise.emulator.jcuda.Pointers.setAddress;
import static dev.reprise.emulator.jcuda.Pointers.setHandle;

import java.util.Objects;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUmemLocation;
import jcuda.driver.CUmemPoolProps;
import jcuda.driver.CUmemoryPool;
import jcuda.driver.CUstream;
import org.jspecify.annotations.Nullable;

/** Memory pools, and allocations in stream order. */
public final class PoolCalls {
    private PoolCalls() {}

    public static void cuMemPoolCreate(CUmemoryPool pool, CUmemPoolProps properties) {
        CUmemLocation location = Objects.requireNonNullElseGet(properties.location, CUmemLocation::new);
        setHandle(pool, machine().pools.create(properties.allocType, location.type, location.id));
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
