package dev.reprise.emulator.jcuda;

import static dev.reprise.emulator.device.Machine.machine;
import static dev.reprise.emulator.jcuda.Pointers.address;
import static dev.reprise.emulator.jcuda.Pointers.handle;
import static dev.reprise.emulator.jcuda.Pointers.ordinal;

import dev.reprise.emulator.base.Lacking;
import dev.reprise.emulator.base.Result;
import jcuda.Pointer;
import jcuda.driver.CUdevice;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUmemAttach_flags;
import jcuda.driver.CUmem_range_attribute;
import jcuda.driver.CUstream;
import jcuda.runtime.cudaStream_t;
import org.jspecify.annotations.Nullable;

/** Managed memory, in both APIs. */
public final class ManagedCalls {
    private ManagedCalls() {}

    public static void cuMemAllocManaged(CUdeviceptr pointer, long bytes, int flags) {
        allocate(pointer, bytes, flags);
    }

    public static void cudaMallocManaged(Pointer pointer, long bytes, int flags) {
        if (bytes == 0) {
            Pointers.setAddress(pointer, 0);
        } else {
            allocate(pointer, bytes, flags);
        }
    }

    public static void cuMemAdvise(CUdeviceptr pointer, long bytes, int advice, @Nullable CUdevice device) {
        cudaMemAdvise(pointer, bytes, advice, (int) handle(device));
    }

    public static void cudaMemAdvise(Pointer pointer, long bytes, int advice, int device) {
        machine().allocations.managed.advise(address(pointer), bytes, advice, device);
    }

    public static void cuMemPrefetchAsync(CUdeviceptr pointer, long bytes, CUdevice device, @Nullable CUstream stream) {
        machine().allocations.managed.prefetch(address(pointer), bytes, ordinal(device), handle(stream));
    }

    public static void cudaMemPrefetchAsync(Pointer pointer, long bytes, int device, @Nullable cudaStream_t stream) {
        machine().allocations.managed.prefetch(address(pointer), bytes, device, handle(stream));
    }

    public static void cuStreamAttachMemAsync(@Nullable CUstream stream, CUdeviceptr pointer, long bytes, int flags) {
        machine().allocations.managed.attach(handle(stream), address(pointer), bytes, flags);
    }

    public static void cudaStreamAttachMemAsync(@Nullable cudaStream_t stream, Pointer pointer, long bytes, int flags) {
        machine().allocations.managed.attach(handle(stream), address(pointer), bytes, flags);
    }

    public static void cuMemRangeGetAttribute(Pointer data, long room, int attribute, CUdeviceptr pointer, long bytes) {
        cudaMemRangeGetAttribute(data, room, attribute, pointer, bytes);
    }

    public static void cudaMemRangeGetAttribute(Pointer data, long room, int attribute, Pointer pointer, long bytes) {
        if (attribute != CUmem_range_attribute.CU_MEM_RANGE_ATTRIBUTE_READ_MOSTLY) {
            throw Lacking.feature("the range attribute " + CUmem_range_attribute.stringFor(attribute));
        }
        Result.INVALID_VALUE.unless(room == Integer.BYTES, "the result has 4 bytes");
        long value = machine().allocations.managed.isReadMostly(address(pointer), bytes) ? 1 : 0;
        Pointers.writing(data, place -> place.write(Integer.BYTES, value));
    }

    private static void allocate(Pointer pointer, long bytes, int flags) {
        long address = machine().allocations.managed.allocate(bytes, flags);
        if (flags == CUmemAttach_flags.CU_MEM_ATTACH_HOST) {
            Pointers.setHostMemory(pointer, address, bytes);
        } else {
            Pointers.setAddress(pointer, address);
        }
    }
}
