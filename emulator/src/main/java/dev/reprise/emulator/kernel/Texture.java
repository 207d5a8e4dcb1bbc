package dev.reprise.emulator.kernel;

import dev.reprise.cuda.ArrayShape;
import java.util.List;

/** A texture or a surface, as a kernel sees it. Its texels are in global memory, so reading freed ones is a fault. */
public record Texture(List<Level> levels, Sampler sampler) {
    /** One image. */
    public record Level(long address, ArrayShape shape, long pitch) {
        /** The address of a byte of a row. */
        public long at(long x, long y, long z) {
            return address + (z * shape.rows() + y) * pitch + x;
        }
    }
}
