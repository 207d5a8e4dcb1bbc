package dev.reprise.emulator.jcuda;

import static dev.reprise.emulator.device.Copies.SYNCHRONOUS;
import static dev.reprise.emulator.device.Machine.machine;
import static dev.reprise.emulator.jcuda.Pointers.address;
import static dev.reprise.emulator.jcuda.Pointers.handle;
import static dev.reprise.emulator.jcuda.Pointers.host;

import dev.reprise.emulator.device.Place;
import jcuda.Pointer;
import jcuda.driver.CUcontext;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUstream;
import org.jspecify.annotations.Nullable;

/** Copies and memsets. */
public final class CopyCalls {
    private CopyCalls() {}

    public static void cuMemcpy(CUdeviceptr to, CUdeviceptr from, long bytes) {
        machine().copies.copy(device(to), device(from), bytes, SYNCHRONOUS);
    }

    public static void cuMemcpyAsync(CUdeviceptr to, CUdeviceptr from, long bytes, @Nullable CUstream stream) {
        machine().copies.copy(device(to), device(from), bytes, handle(stream));
    }

    public static void cuMemcpyDtoD(CUdeviceptr to, CUdeviceptr from, long bytes) {
        cuMemcpy(to, from, bytes);
    }

    public static void cuMemcpyDtoDAsync(CUdeviceptr to, CUdeviceptr from, long bytes, @Nullable CUstream stream) {
        cuMemcpyAsync(to, from, bytes, stream);
    }

    public static void cuMemcpyHtoD(CUdeviceptr to, Pointer from, long bytes) {
        machine().copies.copy(device(to), host(from), bytes, SYNCHRONOUS);
    }

    public static void cuMemcpyHtoDAsync(CUdeviceptr to, Pointer from, long bytes, @Nullable CUstream stream) {
        machine().copies.copy(device(to), host(from), bytes, handle(stream));
    }

    public static void cuMemcpyDtoH(Pointer to, CUdeviceptr from, long bytes) {
        toHost(to, from, bytes, SYNCHRONOUS);
    }

    public static void cuMemcpyDtoHAsync(Pointer to, CUdeviceptr from, long bytes, @Nullable CUstream stream) {
        toHost(to, from, bytes, handle(stream));
    }

    public static void cuMemcpyPeer(
            CUdeviceptr to, CUcontext toContext, CUdeviceptr from, CUcontext fromContext, long bytes) {
        machine().copies.betweenPeers(handle(toContext), handle(fromContext), () -> cuMemcpy(to, from, bytes));
    }

    public static void cuMemcpyPeerAsync(
            CUdeviceptr to,
            CUcontext toContext,
            CUdeviceptr from,
            CUcontext fromContext,
            long bytes,
            @Nullable CUstream stream) {
        machine().contexts.resolve(handle(toContext));
        machine().contexts.resolve(handle(fromContext));
        cuMemcpyAsync(to, from, bytes, stream);
    }

    public static void cuMemsetD8(CUdeviceptr to, byte value, long count) {
        cuMemsetD2D8(to, 0, value, count, 1);
    }

    public static void cuMemsetD16(CUdeviceptr to, short value, long count) {
        cuMemsetD2D16(to, 0, value, count, 1);
    }

    public static void cuMemsetD32(CUdeviceptr to, int value, long count) {
        cuMemsetD2D32(to, 0, value, count, 1);
    }

    public static void cuMemsetD8Async(CUdeviceptr to, byte value, long count, @Nullable CUstream stream) {
        cuMemsetD2D8Async(to, 0, value, count, 1, stream);
    }

    public static void cuMemsetD16Async(CUdeviceptr to, short value, long count, @Nullable CUstream stream) {
        cuMemsetD2D16Async(to, 0, value, count, 1, stream);
    }

    public static void cuMemsetD32Async(CUdeviceptr to, int value, long count, @Nullable CUstream stream) {
        cuMemsetD2D32Async(to, 0, value, count, 1, stream);
    }

    public static void cuMemsetD2D8(CUdeviceptr to, long pitch, byte value, long width, long height) {
        machine().copies.set(address(to), pitch, value, 1, width, height, SYNCHRONOUS);
    }

    public static void cuMemsetD2D16(CUdeviceptr to, long pitch, short value, long width, long height) {
        machine().copies.set(address(to), pitch, value, 2, width, height, SYNCHRONOUS);
    }

    public static void cuMemsetD2D32(CUdeviceptr to, long pitch, int value, long width, long height) {
        machine().copies.set(address(to), pitch, value, 4, width, height, SYNCHRONOUS);
    }

    public static void cuMemsetD2D8Async(
            CUdeviceptr to, long pitch, byte value, long width, long height, @Nullable CUstream stream) {
        machine().copies.set(address(to), pitch, value, 1, width, height, handle(stream));
    }

    public static void cuMemsetD2D16Async(
            CUdeviceptr to, long pitch, short value, long width, long height, @Nullable CUstream stream) {
        machine().copies.set(address(to), pitch, value, 2, width, height, handle(stream));
    }

    public static void cuMemsetD2D32Async(
            CUdeviceptr to, long pitch, int value, long width, long height, @Nullable CUstream stream) {
        machine().copies.set(address(to), pitch, value, 4, width, height, handle(stream));
    }

    private static void toHost(Pointer to, CUdeviceptr from, long bytes, long stream) {
        Pointers.writing(to, place -> machine().copies.copy(place, device(from), bytes, stream));
    }

    private static Place device(@Nullable CUdeviceptr pointer) {
        return Place.at(address(pointer));
    }
}
