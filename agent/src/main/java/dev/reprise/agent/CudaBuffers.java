package dev.reprise.agent;

import dev.reprise.gpu.Gpu;
import dev.reprise.jvm.heap.Handler;

/** Keeps buffers pointing at the host memory that CUDA knows by its address. */
final class CudaBuffers implements Handler {
    CudaBuffers(Gpu gpu) {}

    @Override
    public String name() {
        return "CUDA buffers";
    }
}
