package dev.reprise.emulator.jcuda;

import static dev.reprise.emulator.device.Copies.SYNCHRONOUS;
import static dev.reprise.emulator.device.Machine.machine;
import static dev.reprise.emulator.jcuda.Pointers.address;
import static dev.reprise.emulator.jcuda.Pointers.handle;
import static dev.reprise.emulator.jcuda.Pointers.host;
import static dev.reprise.emulator.jcuda.Pointers.setAddress;

import dev.reprise.emulator.base.Result;
import dev.reprise.emulator.device.Allocations;
import jcuda.Pointer;
import jcuda.runtime.cudaExtent;
import jcuda.runtime.cudaMemcpyKind;
import jcuda.runtime.cudaMemoryType;
import jcuda.runtime.cudaPitchedPtr;
import jcuda.runtime.cudaPointerAttributes;
import jcuda.runtime.cudaStream_t;
import org.jspecify.annotations.Nullable;

/** The runtime API's device memory, with its linear copies and memsets. */
public final class RuntimeMemoryCalls {
    private static final int NO_DEVICE = -2;

    private RuntimeMemoryCalls() {}

    public static void cudaMemGetInfo(long[] free, long[] total) {
        MemoryCalls.cuMemGetInfo(free, total);
    }

    public static void cudaMalloc(Pointer pointer, long bytes) {
        setAddress(pointer, 0);
        if (bytes != 0) {
            setAddress(pointer, machine().allocations.allocate(bytes));
        }
    }

    public static void cudaMallocPitch(Pointer pointer, long[] pitch, long width, long height) {
        long row = height == 0 ? 0 : Allocations.pitch(width, Integer.BYTES);
        cudaMalloc(pointer, Math.multiplyHigh(row, height) == 0 ? row * height : Long.MAX_VALUE);
        pitch[0] = row;
    }

    public static void cudaMalloc3D(cudaPitchedPtr result, cudaExtent extent) {
        long[] pitch = new long[1];
        cudaMallocPitch(result.ptr, pitch, extent.width, extent.height * extent.depth);
        result.pitch = pitch[0];
        result.xsize = extent.width;
        result.ysize = extent.height;
    }

    public static void cudaFree(Pointer pointer) {
        machine().allocations.free(address(pointer));
    }

    public static void cudaPointerGetAttributes(cudaPointerAttributes attributes, Pointer pointer) {
        long address = host(pointer).offset();
        Allocations.Info info = machine().allocations.find(address);
        attributes.type = info == null
                ? cudaMemoryType.cudaMemoryTypeUnregistered
                : info.managed()
                        ? cudaMemoryType.cudaMemoryTypeManaged
                        : info.host() ? cudaMemoryType.cudaMemoryTypeHost : cudaMemoryType.cudaMemoryTypeDevice;
        attributes.device = info == null ? NO_DEVICE : info.device();
        setAddress(attributes.devicePointer, info == null ? 0 : address);
        setAddress(attributes.hostPointer, info == null || info.host() || info.managed() ? address : 0);
    }

    public static void cudaMemcpy(Pointer to, Pointer from, long bytes, int kind) {
        cudaMemcpy2D(to, bytes, from, bytes, bytes, 1, kind);
    }

    public static void cudaMemcpyAsync(Pointer to, Pointer from, long bytes, int kind, @Nullable cudaStream_t stream) {
        cudaMemcpy2DAsync(to, bytes, from, bytes, bytes, 1, kind, stream);
    }

    public static void cudaMemcpy2D(
            Pointer to, long toPitch, Pointer from, long fromPitch, long width, long height, int kind) {
        copy(to, toPitch, from, fromPitch, width, height, kind, SYNCHRONOUS);
    }

    public static void cudaMemcpy2DAsync(
            Pointer to,
            long toPitch,
            Pointer from,
            long fromPitch,
            long width,
            long height,
            int kind,
            @Nullable cudaStream_t stream) {
        copy(to, toPitch, from, fromPitch, width, height, kind, handle(stream));
    }

    public static void cudaMemset(Pointer to, int value, long bytes) {
        cudaMemset2D(to, 0, value, bytes, 1);
    }

    public static void cudaMemsetAsync(Pointer to, int value, long bytes, @Nullable cudaStream_t stream) {
        cudaMemset2DAsync(to, 0, value, bytes, 1, stream);
    }

    public static void cudaMemset2D(Pointer to, long pitch, int value, long width, long height) {
        machine().copies.set(address(to), pitch, value, 1, width, height, SYNCHRONOUS);
    }

    public static void cudaMemset2DAsync(
            Pointer to, long pitch, int value, long width, long height, @Nullable cudaStream_t stream) {
        machine().copies.set(address(to), pitch, value, 1, width, height, handle(stream));
    }

    private static void copy(
            Pointer to, long toPitch, Pointer from, long fromPitch, long width, long height, int kind, long stream) {
        // JCuda itself turns cudaMemcpyDefault down.
        Result.INVALID_MEMCPY_DIRECTION.unless(
                kind >= 0 && kind <= cudaMemcpyKind.cudaMemcpyDeviceToDevice, "no such direction");
        Result.INVALID_PITCH.unless(height <= 1 || (toPitch >= width && fromPitch >= width), "a row exceeds its pitch");
        Pointers.writing(
                to, place -> machine().copies.copy(place, toPitch, host(from), fromPitch, width, height, stream));
    }
}
