package dev.reprise.gpu.arrays;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.reprise.cuda.ArrayDriver.Box;
import dev.reprise.cuda.ArrayShape;
import org.junit.jupiter.api.Test;

class ArrayContentsTest {
    @Test
    void anyRangeOfAnArrayIsCoveredExactlyByAtMostFiveBoxes() {
        ArrayShape shape = new ArrayShape(3, 4, 5, 0x01, 2, 0);
        for (long start = 0; start < shape.bytes(); start++) {
            for (long end = start + 1; end <= shape.bytes(); end++) {
                long next = start;
                for (int boxes = 0; boxes < 5 && next < end; boxes++) {
                    next = walk(shape, ArrayContents.boxAt(shape, next, end - next), next);
                }
                assertEquals(end, next, "from " + start);
            }
        }
    }

    /** Checks that the box's bytes are those from an offset on, and returns the offset after them. */
    private static long walk(ArrayShape shape, Box box, long offset) {
        assertTrue(box.x() + box.rowBytes() <= shape.rowBytes() && box.y() + box.rows() <= shape.rows());
        long next = offset;
        for (long z = box.z(); z < box.z() + box.slices(); z++) {
            for (long y = box.y(); y < box.y() + box.rows(); y++) {
                assertEquals(next, (z * shape.rows() + y) * shape.rowBytes() + box.x());
                next += box.rowBytes();
            }
        }
        return next;
    }
}
