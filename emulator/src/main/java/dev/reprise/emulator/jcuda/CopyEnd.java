package dev.reprise.emulator.jcuda;

import static dev.reprise.emulator.device.Machine.machine;
import static dev.reprise.emulator.jcuda.Pointers.address;
import static dev.reprise.emulator.jcuda.Pointers.handle;

import dev.reprise.cuda.ArrayDriver;
import dev.reprise.emulator.base.Result;
import dev.reprise.emulator.device.Grid;
import dev.reprise.emulator.device.Place;
import jcuda.NativePointerObject;
import jcuda.Pointer;
import jcuda.driver.CUarray;
import jcuda.driver.CUmemorytype;
import org.jspecify.annotations.Nullable;

/**
 * One end of a 2D or 3D copy, as the program describes it.
 *
 * @param array its handle, or else 0
 * @param pitch 0 for rows without gaps
 * @param rows 0 for slices without gaps
 */
record CopyEnd(long array, Place memory, long pitch, long rows, long x, long y, long z) {
    static CopyEnd of(
            int type,
            @Nullable Pointer host,
            @Nullable Pointer device,
            @Nullable CUarray array,
            long pitch,
            long rows) {
        return switch (type) {
            case CUmemorytype.CU_MEMORYTYPE_HOST -> inMemory(Pointers.host(host), pitch, rows);
            case CUmemorytype.CU_MEMORYTYPE_DEVICE, CUmemorytype.CU_MEMORYTYPE_UNIFIED ->
                inMemory(Place.at(address(device)), pitch, rows);
            case CUmemorytype.CU_MEMORYTYPE_ARRAY -> inArray(array);
            default -> throw Result.INVALID_VALUE.because("no such memory type");
        };
    }

    static CopyEnd inMemory(Place memory, long pitch, long rows) {
        return new CopyEnd(0, memory, pitch, rows, 0, 0, 0);
    }

    static CopyEnd inArray(@Nullable NativePointerObject array) {
        return new CopyEnd(handle(array), Place.at(0), 0, 0, 0, 0, 0);
    }

    CopyEnd at(long bytes, long row, long slice) {
        return new CopyEnd(array, memory, pitch, rows, bytes, row, slice);
    }

    CopyEnd scaled(int texelBytes) {
        return at(x * texelBytes, y, z);
    }

    void copyTo(CopyEnd to, long width, long height, long depth, long stream) {
        if (width != 0 && height != 0 && depth != 0) {
            machine()
                    .copies
                    .copy(to.grid(width, height, depth), grid(width, height, depth), width, height, depth, stream);
        }
    }

    private Grid grid(long width, long height, long depth) {
        Result.INVALID_VALUE.unless(pitch == 0 || x == 0 || x + width <= pitch, "a row runs past its pitch");
        return array != 0
                ? machine().arrays.grid(array, new ArrayDriver.Box(x, y, z, width, height, depth))
                : new Grid(memory, pitch == 0 ? width : pitch, rows == 0 ? height : rows).from(x, y, z);
    }
}
