package dev.reprise.emulator.kernel;

/** The extent of a grid or a block. */
public record Dim3(int x, int y, int z) {
    public long count() {
        return (long) x * y * z;
    }

    public boolean fits(int width, int height, int depth) {
        return x > 0 && y > 0 && z > 0 && x <= width && y <= height && z <= depth;
    }

    /** The extent along axis 0, 1 or 2. */
    public int extent(int axis) {
        return axis == 0 ? x : axis == 1 ? y : z;
    }

    /** One coordinate of the element with a linear index. */
    public int coordinate(long index, int axis) {
        return (int) (axis == 0 ? index % x : axis == 1 ? index / x % y : index / x / y);
    }
}
