package dev.reprise.gpu.arrays;

import dev.reprise.cuda.ArrayShape;

/** An array, or a mipmapped array with its levels. Its handles are stable ones. */
final class DeviceArray {
    final long handle;
    final long context;

    /** Of the first level. */
    final ArrayShape shape;

    /** The arrays that hold its contents: itself, unless it is mipmapped. */
    final long[] levels;

    /** Textures and references may outlive it, by when another array may have its handle. */
    boolean isDestroyed;

    DeviceArray(long handle, long context, ArrayShape shape, long[] levels) {
        this.handle = handle;
        this.context = context;
        this.shape = shape;
        this.levels = levels;
    }

    boolean isMipmapped() {
        return levels.length != 1 || levels[0] != handle;
    }
}
