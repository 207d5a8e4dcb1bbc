package dev.reprise.emulator.device;

import dev.reprise.cuda.ArrayShape;
import dev.reprise.emulator.kernel.Texture;

/** An array, or one level of a mipmapped one. Its rows lie without gaps, at an address that the program never sees. */
record CudaArray(Context context, ArrayShape shape, Mapping memory, boolean isLevel) implements Handles.Owned {
    Texture.Level level() {
        return new Texture.Level(memory.start, shape, shape.rowBytes());
    }
}
