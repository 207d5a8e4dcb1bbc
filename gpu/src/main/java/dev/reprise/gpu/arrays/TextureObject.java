package dev.reprise.gpu.arrays;

import dev.reprise.cuda.TextureSpec;
import org.jspecify.annotations.Nullable;

/**
 * A texture or surface object.
 *
 * @param spec with a stable handle, if it is over an array
 * @param array that array, unless it is gone
 */
record TextureObject(TextureSpec spec, @Nullable DeviceArray array) {
    /** Whether it has outlived its array. All that is left of it then is its value, for the program to destroy. */
    boolean isOrphan() {
        return !spec.isOverMemory() && (array == null || array.isDestroyed);
    }
}
