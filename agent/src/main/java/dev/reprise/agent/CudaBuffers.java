package dev.reprise.agent;

import dev.reprise.gpu.Gpu;
import dev.reprise.gpu.host.HostMemory;
import dev.reprise.jvm.heap.BufferShape;
import dev.reprise.jvm.heap.FixedMemory;
import dev.reprise.jvm.heap.Handler;
import java.nio.Buffer;

/** Keeps buffers pointing at the host memory that CUDA knows by its address. */
final class CudaBuffers implements Handler, FixedMemory {
    private final HostMemory memory;

    CudaBuffers(Gpu gpu) {
        memory = gpu.hostMemory();
    }

    @Override
    public String name() {
        return "CUDA buffers";
    }

    @Override
    public void starting() {
        BufferShape.respect(this);
    }

    @Override
    public boolean isProvided(long address) {
        return HostMemory.isServed(address);
    }

    @Override
    public boolean isBound(long address, long bytes) {
        return memory.isRegistered(address, bytes);
    }

    @Override
    public void place(Buffer buffer, long address, long bytes) {
        memory.placeBuffer(buffer, address, bytes);
    }
}
