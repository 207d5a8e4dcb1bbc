package dev.reprise.agent;

import dev.reprise.gpu.Gpu;
import dev.reprise.jvm.heap.Handler;
import dev.reprise.jvm.heap.HeapReader;
import dev.reprise.jvm.heap.HeapWriter;
import org.jspecify.annotations.Nullable;

/** Saves the Java objects that are part of the CUDA state, such as callbacks and descriptors, with the heap. */
final class CudaObjects implements Handler {
    private final Gpu gpu;
    private @Nullable Object restored;

    CudaObjects(Gpu gpu) {
        this.gpu = gpu;
    }

    @Override
    public String name() {
        return "CUDA objects";
    }

    @Override
    public void write(HeapWriter heap) {
        heap.writeRoot(gpu.objects(), "the CUDA state");
    }

    @Override
    public void read(HeapReader heap) {
        restored = heap.read();
    }

    @Override
    public void resuming() {
        if (restored != null) {
            gpu.resume((Object[]) restored);
            restored = null;
        }
    }
}
