package dev.reprise.emulator.jcuda;

import static dev.reprise.emulator.device.Copies.SYNCHRONOUS;
import static dev.reprise.emulator.device.Machine.machine;
import static dev.reprise.emulator.jcuda.CopyEnd.inArray;
import static dev.reprise.emulator.jcuda.CopyEnd.inMemory;
import static dev.reprise.emulator.jcuda.Pointers.address;
import static dev.reprise.emulator.jcuda.Pointers.handle;
import static dev.reprise.emulator.jcuda.Pointers.host;

import dev.reprise.cuda.ArrayDriver;
import dev.reprise.cuda.ArrayShape;
import dev.reprise.emulator.base.Lacking;
import dev.reprise.emulator.base.Result;
import dev.reprise.emulator.device.Place;
import jcuda.Pointer;
import jcuda.runtime.cudaArray;
import jcuda.runtime.cudaExtent;
import jcuda.runtime.cudaMemcpy3DParms;
import jcuda.runtime.cudaMemcpy3DPeerParms;
import jcuda.runtime.cudaMemcpyKind;
import jcuda.runtime.cudaPitchedPtr;
import jcuda.runtime.cudaPos;
import jcuda.runtime.cudaStream_t;
import org.jspecify.annotations.Nullable;

/** The runtime API's copies of arrays, of boxes and between devices, and its memsets of boxes. */
public final class RuntimeCopyCalls {
    private RuntimeCopyCalls() {}

    public static void cudaMemcpyToArray(cudaArray to, long x, long y, Pointer from, long bytes, int kind) {
        checkWay(kind, true, false);
        machine().copies.copy(run(to, x, y, bytes), host(from), bytes, SYNCHRONOUS);
    }

    public static void cudaMemcpyToArrayAsync(
            cudaArray to, long x, long y, Pointer from, long bytes, int kind, @Nullable cudaStream_t stream) {
        checkWay(kind, true, false);
        machine().copies.copy(run(to, x, y, bytes), host(from), bytes, handle(stream));
    }

    public static void cudaMemcpyFromArray(Pointer to, cudaArray from, long x, long y, long bytes, int kind) {
        checkWay(kind, false, true);
        machine().copies.copy(host(to), run(from, x, y, bytes), bytes, SYNCHRONOUS);
    }

    public static void cudaMemcpyFromArrayAsync(
            Pointer to, cudaArray from, long x, long y, long bytes, int kind, @Nullable cudaStream_t stream) {
        checkWay(kind, false, true);
        machine().copies.copy(host(to), run(from, x, y, bytes), bytes, handle(stream));
    }

    public static void cudaMemcpyArrayToArray(
            cudaArray to, long toX, long toY, cudaArray from, long x, long y, long bytes, int kind) {
        checkWay(kind, true, true);
        machine().copies.copy(run(to, toX, toY, bytes), run(from, x, y, bytes), bytes, SYNCHRONOUS);
    }

    public static void cudaMemcpy2DToArray(
            cudaArray to, long x, long y, Pointer from, long pitch, long width, long height, int kind) {
        checkWay(kind, true, false);
        rows(from, pitch, width, height).copyTo(inArray(to).at(x, y, 0), width, height, 1, SYNCHRONOUS);
    }

    public static void cudaMemcpy2DToArrayAsync(
            cudaArray to,
            long x,
            long y,
            Pointer from,
            long pitch,
            long width,
            long height,
            int kind,
            @Nullable cudaStream_t stream) {
        checkWay(kind, true, false);
        rows(from, pitch, width, height).copyTo(inArray(to).at(x, y, 0), width, height, 1, handle(stream));
    }

    public static void cudaMemcpy2DFromArray(
            Pointer to, long pitch, cudaArray from, long x, long y, long width, long height, int kind) {
        checkWay(kind, false, true);
        inArray(from).at(x, y, 0).copyTo(rows(to, pitch, width, height), width, height, 1, SYNCHRONOUS);
    }

    public static void cudaMemcpy2DFromArrayAsync(
            Pointer to,
            long pitch,
            cudaArray from,
            long x,
            long y,
            long width,
            long height,
            int kind,
            @Nullable cudaStream_t stream) {
        checkWay(kind, false, true);
        inArray(from).at(x, y, 0).copyTo(rows(to, pitch, width, height), width, height, 1, handle(stream));
    }

    public static void cudaMemcpy2DArrayToArray(
            cudaArray to, long toX, long toY, cudaArray from, long x, long y, long width, long height, int kind) {
        checkWay(kind, true, true);
        inArray(from).at(x, y, 0).copyTo(inArray(to).at(toX, toY, 0), width, height, 1, SYNCHRONOUS);
    }

    public static void cudaMemcpy3D(cudaMemcpy3DParms p) {
        copy(p, SYNCHRONOUS);
    }

    public static void cudaMemcpy3DAsync(cudaMemcpy3DParms p, @Nullable cudaStream_t stream) {
        copy(p, handle(stream));
    }

    public static void cudaMemcpy3DPeer(cudaMemcpy3DPeerParms p) {
        machine().copies.betweenDevices(p.dstDevice, p.srcDevice, () -> cudaMemcpy3DPeerAsync(p, null));
    }

    public static void cudaMemcpy3DPeerAsync(cudaMemcpy3DPeerParms p, @Nullable cudaStream_t stream) {
        machine().devices.check(p.dstDevice);
        machine().devices.check(p.srcDevice);
        copy(end(p.dstArray, p.dstPtr, p.dstPos), end(p.srcArray, p.srcPtr, p.srcPos), p.extent, handle(stream));
    }

    public static void cudaMemcpyPeer(Pointer to, int toDevice, Pointer from, int fromDevice, long bytes) {
        machine()
                .copies
                .betweenDevices(
                        toDevice, fromDevice, () -> cudaMemcpyPeerAsync(to, toDevice, from, fromDevice, bytes, null));
    }

    public static void cudaMemcpyPeerAsync(
            Pointer to, int toDevice, Pointer from, int fromDevice, long bytes, @Nullable cudaStream_t stream) {
        machine().devices.check(toDevice);
        machine().devices.check(fromDevice);
        machine().copies.copy(host(to), host(from), bytes, handle(stream));
    }

    public static void cudaMemset3D(cudaPitchedPtr to, int value, cudaExtent extent) {
        set(to, value, extent, SYNCHRONOUS);
    }

    public static void cudaMemset3DAsync(
            cudaPitchedPtr to, int value, cudaExtent extent, @Nullable cudaStream_t stream) {
        set(to, value, extent, handle(stream));
    }

    private static void set(cudaPitchedPtr to, int value, cudaExtent extent, long stream) {
        Result.INVALID_VALUE.unless(extent.depth <= 1 || extent.height <= to.ysize, "the box is higher than a slice");
        for (long z = 0; z < extent.depth; z++) {
            machine()
                    .copies
                    .set(
                            address(to.ptr) + z * to.ysize * to.pitch,
                            to.pitch,
                            value,
                            1,
                            extent.width,
                            extent.height,
                            stream);
        }
    }

    private static void copy(cudaMemcpy3DParms p, long stream) {
        CopyEnd to = end(p.dstArray, p.dstPtr, p.dstPos);
        CopyEnd from = end(p.srcArray, p.srcPtr, p.srcPos);
        checkWay(p.kind, to.array() != 0, from.array() != 0);
        copy(to, from, p.extent, stream);
    }

    /** If either end is an array, the width and both ends' x count its texels. Otherwise they count bytes. */
    private static void copy(CopyEnd to, CopyEnd from, cudaExtent extent, long stream) {
        long array = from.array() != 0 ? from.array() : to.array();
        int unit = array == 0 ? 1 : texelBytes(array);
        Result.INVALID_VALUE.unless(
                to.array() == 0 || texelBytes(to.array()) == unit, "the arrays' texels differ in size");
        from.scaled(unit).copyTo(to.scaled(unit), extent.width * unit, extent.height, extent.depth, stream);
    }

    private static CopyEnd end(@Nullable cudaArray array, cudaPitchedPtr memory, cudaPos at) {
        Place place = host(memory.ptr);
        Result.INVALID_VALUE.unless(
                (handle(array) == 0) != (place.offset() == 0), "an end is either an array or memory");
        return (handle(array) == 0 ? inMemory(place, memory.pitch, memory.ysize) : inArray(array)).at(at.x, at.y, at.z);
    }

    private static int texelBytes(long array) {
        ArrayShape shape = machine().arrays.shape(array);
        if (shape.isCompressed()) {
            throw Lacking.feature("cudaMemcpy3D of compressed arrays");
        }
        return shape.blockBytes();
    }

    private static CopyEnd rows(Pointer memory, long pitch, long width, long height) {
        Result.INVALID_PITCH.unless(height <= 1 || pitch >= width, "a row exceeds its pitch");
        return inMemory(host(memory), Math.max(pitch, width), 0);
    }

    /** Bytes that run on from one row of an array into the next. */
    private static Place run(cudaArray array, long x, long y, long bytes) {
        long rowBytes = machine().arrays.shape(handle(array)).rowBytes();
        ArrayDriver.Box rows = new ArrayDriver.Box(0, y, 0, rowBytes, (x + bytes + rowBytes - 1) / rowBytes, 1);
        return machine().arrays.grid(handle(array), rows).start().plus(x);
    }

    /** A {@code cudaMemcpyKind} has one bit for each end that is on the device, unless it is the default. */
    private static void checkWay(int kind, boolean toArray, boolean fromArray) {
        int needed = (toArray ? 1 : 0) | (fromArray ? 2 : 0);
        Result.INVALID_MEMCPY_DIRECTION.unless(
                kind == cudaMemcpyKind.cudaMemcpyDefault || (kind >>> 2 == 0 && (kind & needed) == needed),
                "the direction has an array on the host");
    }
}
