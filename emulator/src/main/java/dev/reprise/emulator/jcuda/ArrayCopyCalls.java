package dev.reprise.emulator.jcuda;

import static dev.reprise.emulator.device.Copies.SYNCHRONOUS;
import static dev.reprise.emulator.device.Machine.machine;
import static dev.reprise.emulator.jcuda.CopyEnd.inArray;
import static dev.reprise.emulator.jcuda.CopyEnd.inMemory;
import static dev.reprise.emulator.jcuda.Pointers.address;
import static dev.reprise.emulator.jcuda.Pointers.handle;
import static dev.reprise.emulator.jcuda.Pointers.host;

import dev.reprise.emulator.base.Result;
import dev.reprise.emulator.device.Place;
import jcuda.Pointer;
import jcuda.driver.CUDA_MEMCPY2D;
import jcuda.driver.CUDA_MEMCPY3D;
import jcuda.driver.CUDA_MEMCPY3D_PEER;
import jcuda.driver.CUarray;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUstream;
import org.jspecify.annotations.Nullable;

/** The driver API's 2D and 3D copies, and those of an array's first row. */
public final class ArrayCopyCalls {
    private ArrayCopyCalls() {}

    public static void cuMemcpyHtoA(CUarray to, long at, Pointer from, long bytes) {
        inMemory(host(from), 0, 0).copyTo(inArray(to).at(at, 0, 0), bytes, 1, 1, SYNCHRONOUS);
    }

    public static void cuMemcpyHtoAAsync(CUarray to, long at, Pointer from, long bytes, @Nullable CUstream stream) {
        inMemory(host(from), 0, 0).copyTo(inArray(to).at(at, 0, 0), bytes, 1, 1, handle(stream));
    }

    public static void cuMemcpyAtoH(Pointer to, CUarray from, long at, long bytes) {
        inArray(from).at(at, 0, 0).copyTo(inMemory(host(to), 0, 0), bytes, 1, 1, SYNCHRONOUS);
    }

    public static void cuMemcpyAtoHAsync(Pointer to, CUarray from, long at, long bytes, @Nullable CUstream stream) {
        inArray(from).at(at, 0, 0).copyTo(inMemory(host(to), 0, 0), bytes, 1, 1, handle(stream));
    }

    public static void cuMemcpyDtoA(CUarray to, long at, CUdeviceptr from, long bytes) {
        inMemory(Place.at(address(from)), 0, 0).copyTo(inArray(to).at(at, 0, 0), bytes, 1, 1, SYNCHRONOUS);
    }

    public static void cuMemcpyAtoD(CUdeviceptr to, CUarray from, long at, long bytes) {
        inArray(from).at(at, 0, 0).copyTo(inMemory(Place.at(address(to)), 0, 0), bytes, 1, 1, SYNCHRONOUS);
    }

    public static void cuMemcpyAtoA(CUarray to, long toAt, CUarray from, long fromAt, long bytes) {
        inArray(from).at(fromAt, 0, 0).copyTo(inArray(to).at(toAt, 0, 0), bytes, 1, 1, SYNCHRONOUS);
    }

    public static void cuMemcpy2D(CUDA_MEMCPY2D copy) {
        copy(copy, SYNCHRONOUS);
    }

    public static void cuMemcpy2DUnaligned(CUDA_MEMCPY2D copy) {
        copy(copy, SYNCHRONOUS);
    }

    public static void cuMemcpy2DAsync(CUDA_MEMCPY2D copy, @Nullable CUstream stream) {
        copy(copy, handle(stream));
    }

    public static void cuMemcpy3D(CUDA_MEMCPY3D copy) {
        copy(copy, SYNCHRONOUS);
    }

    public static void cuMemcpy3DAsync(CUDA_MEMCPY3D copy, @Nullable CUstream stream) {
        copy(copy, handle(stream));
    }

    public static void cuMemcpy3DPeer(CUDA_MEMCPY3D_PEER copy) {
        machine().copies.betweenPeers(handle(copy.dstContext), handle(copy.srcContext), () -> copy(copy, SYNCHRONOUS));
    }

    public static void cuMemcpy3DPeerAsync(CUDA_MEMCPY3D_PEER copy, @Nullable CUstream stream) {
        copy(copy, handle(stream));
    }

    static void copy(CUDA_MEMCPY3D c, long stream) {
        Result.INVALID_VALUE.unless((c.srcLOD | c.dstLOD) == 0, "a level of detail must be 0");
        CopyEnd from = CopyEnd.of(c.srcMemoryType, c.srcHost, c.srcDevice, c.srcArray, c.srcPitch, c.srcHeight);
        CopyEnd to = CopyEnd.of(c.dstMemoryType, c.dstHost, c.dstDevice, c.dstArray, c.dstPitch, c.dstHeight);
        from.at(c.srcXInBytes, c.srcY, c.srcZ)
                .copyTo(to.at(c.dstXInBytes, c.dstY, c.dstZ), c.WidthInBytes, c.Height, c.Depth, stream);
    }

    private static void copy(CUDA_MEMCPY3D_PEER c, long stream) {
        CopyEnd from = CopyEnd.of(c.srcMemoryType, c.srcHost, c.srcDevice, c.srcArray, c.srcPitch, c.srcHeight);
        CopyEnd to = CopyEnd.of(c.dstMemoryType, c.dstHost, c.dstDevice, c.dstArray, c.dstPitch, c.dstHeight);
        from.at(c.srcXInBytes, c.srcY, c.srcZ)
                .copyTo(to.at(c.dstXInBytes, c.dstY, c.dstZ), c.WidthInBytes, c.Height, c.Depth, stream);
    }

    private static void copy(CUDA_MEMCPY2D c, long stream) {
        CopyEnd from = CopyEnd.of(c.srcMemoryType, c.srcHost, c.srcDevice, c.srcArray, c.srcPitch, 0);
        CopyEnd to = CopyEnd.of(c.dstMemoryType, c.dstHost, c.dstDevice, c.dstArray, c.dstPitch, 0);
        from.at(c.srcXInBytes, c.srcY, 0).copyTo(to.at(c.dstXInBytes, c.dstY, 0), c.WidthInBytes, c.Height, 1, stream);
    }
}
