package dev.reprise.gpu.host;

import dev.reprise.gpu.CudaState;
import dev.reprise.gpu.Part;

/** Pinned and registered host memory. */
public final class HostMemory implements Part {
    public HostMemory(CudaState state) {}

    @Override
    public String name() {
        return "host memory";
    }
}
