package dev.reprise.emulator.device;

import dev.reprise.cuda.ArrayDriver;
import dev.reprise.cuda.NodeParams;
import dev.reprise.emulator.base.Result;
import org.jspecify.annotations.Nullable;

/**
 * One end of a copy of rows and slices.
 *
 * @param pitch the bytes from one row to the next
 * @param rows the rows from one slice to the next
 * @param array the handle of the array that it lies in, or 0
 * @param box where in that array
 */
public record Grid(Place start, long pitch, long rows, long array, ArrayDriver.@Nullable Box box) {
    public Grid(Place start, long pitch, long rows) {
        this(start, pitch, rows, 0, null);
    }

    /** The same rows and slices, from another corner. */
    public Grid from(long x, long y, long z) {
        return new Grid(row(y, z).plus(x), pitch, rows, array, box);
    }

    /** Writes it as one end of a graph's copy. */
    void describe(long[] words, int end) {
        int type = box == null ? NodeParams.IN_DEVICE : NodeParams.IN_ARRAY;
        words[end + NodeParams.MEMORY_TYPE] = type;
        words[end + NodeParams.MEMORY_TYPE + type] = box == null ? start.offset() : array;
        if (box == null) {
            words[end + NodeParams.PITCH] = pitch;
            words[end + NodeParams.ROWS] = rows;
        } else {
            System.arraycopy(new long[] {box.x(), box.y(), box.z()}, 0, words, end, 3);
        }
    }

    Place row(long y, long z) {
        return start.plus((z * rows + y) * pitch);
    }

    /** The rows from the first to the last that a copy touches. */
    long span(long height, long depth) {
        Result.INVALID_VALUE.unless(
                height > 0 && depth > 0 && (depth == 1 || (rows >= height && rows <= (1L << 48) / depth)),
                "a size is out of range, or a slice is higher than the distance to the next");
        return (depth - 1) * rows + height;
    }
}
