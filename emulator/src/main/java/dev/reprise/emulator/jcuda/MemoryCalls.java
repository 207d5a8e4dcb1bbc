package dev.reprise.emulator.jcuda;

import static dev.reprise.emulator.device.Machine.machine;
import static dev.reprise.emulator.jcuda.Pointers.address;
import static dev.reprise.emulator.jcuda.Pointers.host;
import static dev.reprise.emulator.jcuda.Pointers.setAddress;

import dev.reprise.emulator.base.Lacking;
import dev.reprise.emulator.base.Result;
import dev.reprise.emulator.device.Allocations;
import jcuda.Pointer;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUmemorytype;
import jcuda.driver.CUpointer_attribute;
import jcuda.driver.JCudaDriver;
import org.jspecify.annotations.Nullable;

/** Device memory, pinned host memory, and what is known of a pointer. */
public final class MemoryCalls {
    private MemoryCalls() {}

    public static void cuMemGetInfo(long[] free, long[] total) {
        free[0] = machine().devices.freeMemory();
        total[0] = machine().devices.totalMemory(machine().contexts.device());
    }

    public static void cuMemAlloc(CUdeviceptr pointer, long bytes) {
        setAddress(pointer, machine().allocations.allocate(bytes));
    }

    public static void cuMemAllocPitch(CUdeviceptr pointer, long[] pitch, long width, long height, int elementBytes) {
        pitch[0] = Allocations.pitch(width, elementBytes);
        cuMemAlloc(pointer, Math.multiplyHigh(pitch[0], height) == 0 ? pitch[0] * height : Long.MAX_VALUE);
    }

    public static void cuMemFree(CUdeviceptr pointer) {
        machine().allocations.free(address(pointer));
    }

    public static void cuMemGetAddressRange(@Nullable CUdeviceptr base, long @Nullable [] bytes, CUdeviceptr pointer) {
        machine().contexts.resolve(0);
        Allocations.Info info = find(address(pointer), Result.NOT_FOUND);
        setAddress(base, info.start());
        if (bytes != null) {
            bytes[0] = info.bytes();
        }
    }

    public static void cuMemHostAlloc(Pointer pointer, long bytes, int flags) {
        Pointers.setHostMemory(pointer, machine().allocations.allocateHost(bytes, flags), bytes);
    }

    public static void cuMemAllocHost(Pointer pointer, long bytes) {
        cuMemHostAlloc(pointer, bytes, 0);
    }

    public static void cuMemFreeHost(Pointer pointer) {
        machine().allocations.freeHost(host(pointer).offset());
    }

    public static void cuMemHostRegister(Pointer pointer, long bytes, int flags) {
        machine().allocations.register(Pointers.nativeMemory(pointer), bytes, flags);
    }

    public static void cuMemHostUnregister(Pointer pointer) {
        machine().allocations.unregister(host(pointer).offset());
    }

    public static void cuMemHostGetDevicePointer(CUdeviceptr result, Pointer pointer, int flags) {
        devicePointer(result, Pointers.nativeMemory(pointer).offset(), flags);
    }

    public static void cuMemHostGetFlags(int[] flags, Pointer pointer) {
        // With unified addressing all pinned memory is mapped.
        Allocations.Info info = find(Pointers.nativeMemory(pointer).offset(), Result.INVALID_VALUE);
        Result.INVALID_VALUE.unless(info.host() || info.managed(), "the host cannot reach that memory");
        flags[0] = info.flags() | JCudaDriver.CU_MEMHOSTALLOC_DEVICEMAP;
    }

    public static void cudaHostAlloc(Pointer pointer, long bytes, int flags) {
        cuMemHostAlloc(pointer, bytes, flags);
    }

    public static void cudaMallocHost(Pointer pointer, long bytes) {
        cuMemHostAlloc(pointer, bytes, 0);
    }

    public static void cudaFreeHost(Pointer pointer) {
        machine().allocations.freeHost(address(pointer));
    }

    public static void cudaHostRegister(Pointer pointer, long bytes, int flags) {
        cuMemHostRegister(pointer, bytes, flags);
    }

    public static void cudaHostUnregister(Pointer pointer) {
        cuMemHostUnregister(pointer);
    }

    /** Unlike the driver API's, JCuda gives it no buffer's address. */
    public static void cudaHostGetDevicePointer(Pointer result, Pointer pointer, int flags) {
        devicePointer(result, address(pointer), flags);
    }

    public static void cuPointerGetAttribute(Pointer data, int attribute, CUdeviceptr pointer) {
        Allocations.Info info = find(address(pointer), Result.INVALID_VALUE);
        Result.INVALID_VALUE.unless(
                info.host() || info.managed() || attribute != CUpointer_attribute.CU_POINTER_ATTRIBUTE_HOST_POINTER,
                "device memory has no host pointer");
        writeAttribute(data, attribute, info, address(pointer));
    }
    /** Unlike the call for one attribute, this gives zeros for an unknown address. */
    public static void cuPointerGetAttributes(int count, int[] attributes, Pointer data, CUdeviceptr pointer) {
        Allocations.Info info = machine().allocations.find(address(pointer));
        for (int i = 0; i < Math.min(count, attributes.length); i++) {
            writeAttribute(Pointers.element(data, i), attributes[i], info, address(pointer));
        }
    }

    private static void writeAttribute(
            @Nullable Pointer data, int attribute, Allocations.@Nullable Info info, long address) {
        int bytes =
                switch (attribute) {
                    case CUpointer_attribute.CU_POINTER_ATTRIBUTE_MEMORY_TYPE,
                            CUpointer_attribute.CU_POINTER_ATTRIBUTE_IS_MANAGED,
                            CUpointer_attribute.CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL,
                            CUpointer_attribute.CU_POINTER_ATTRIBUTE_MAPPED -> Integer.BYTES;
                    default -> Long.BYTES;
                };
        long value = info == null ? 0 : attribute(attribute, info, address);
        Pointers.writing(data, place -> place.write(bytes, value));
    }

    private static long attribute(int attribute, Allocations.Info info, long address) {
        return switch (attribute) {
            case CUpointer_attribute.CU_POINTER_ATTRIBUTE_CONTEXT -> info.context();
            case CUpointer_attribute.CU_POINTER_ATTRIBUTE_MEMORY_TYPE ->
                info.host() ? CUmemorytype.CU_MEMORYTYPE_HOST : CUmemorytype.CU_MEMORYTYPE_DEVICE;
            case CUpointer_attribute.CU_POINTER_ATTRIBUTE_DEVICE_POINTER -> address;
            case CUpointer_attribute.CU_POINTER_ATTRIBUTE_HOST_POINTER -> info.host() || info.managed() ? address : 0;
            case CUpointer_attribute.CU_POINTER_ATTRIBUTE_BUFFER_ID -> info.id();
            case CUpointer_attribute.CU_POINTER_ATTRIBUTE_IS_MANAGED -> info.managed() ? 1 : 0;
            case CUpointer_attribute.CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL -> info.device();
            case CUpointer_attribute.CU_POINTER_ATTRIBUTE_RANGE_START_ADDR -> info.start();
            case CUpointer_attribute.CU_POINTER_ATTRIBUTE_RANGE_SIZE -> info.bytes();
            case CUpointer_attribute.CU_POINTER_ATTRIBUTE_MAPPED -> 1;
            default -> throw Lacking.feature("the pointer attribute " + CUpointer_attribute.stringFor(attribute));
        };
    }

    private static void devicePointer(Pointer result, long address, int flags) {
        Result.INVALID_VALUE.unless(flags == 0, "the flags must be 0");
        pinned(address);
        setAddress(result, address);
    }

    private static Allocations.Info pinned(long address) {
        Allocations.Info info = find(address, Result.INVALID_VALUE);
        Result.INVALID_VALUE.unless(info.host(), "the memory is not pinned host memory");
        return info;
    }

    private static Allocations.Info find(long address, Result otherwise) {
        Allocations.Info info = machine().allocations.find(address);
        if (info == null) {
            throw otherwise.at(address, "is in no allocation");
        }
        return info;
    }
}
