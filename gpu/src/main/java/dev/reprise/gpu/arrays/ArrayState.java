package dev.reprise.gpu.arrays;

import dev.reprise.gpu.CudaState;
import dev.reprise.gpu.Part;

/** Arrays, textures and surfaces. */
public final class ArrayState implements Part {
    public ArrayState(CudaState state) {}

    @Override
    public String name() {
        return "arrays";
    }
}
