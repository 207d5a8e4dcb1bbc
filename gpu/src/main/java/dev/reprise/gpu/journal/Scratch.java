package dev.reprise.gpu.journal;

import dev.reprise.gpu.CudaState;
import dev.reprise.gpu.jcuda.Fields;
import dev.reprise.seam.RepriseException;
import dev.reprise.seam.Units;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/** Device memory for output that a subject's steps write again and nobody reads, in the current context. */
final class Scratch implements AutoCloseable {
    private final CudaState state;
    private final Class<?> runtime;
    final Object pointer;

    private Scratch(CudaState state, Step largest) {
        this.state = state;
        runtime = Fields.load(largest.owner, "jcuda.runtime.JCuda");
        pointer = Fields.create(runtime, "jcuda.Pointer");
        if (!state.call(runtime, "cudaMalloc", pointer, largest.scratchBytes).proceed()) {
            throw new RepriseException("Cannot rebuild the program's GPU state: making " + largest.name
                    + " again needs another " + Units.bytes(largest.scratchBytes) + ". Free memory on that GPU.");
        }
    }

    /** Null if none of them needs any. */
    static @Nullable Scratch of(CudaState state, Collection<Step> steps) {
        Step largest = null;
        for (Step step : steps) {
            if (step.scratchBytes > (largest == null ? 0 : largest.scratchBytes)) {
                largest = step;
            }
        }
        return largest == null ? null : new Scratch(state, largest);
    }

    /** Waits for the work that writes to it. */
    @Override
    public void close() {
        state.call(runtime, "cudaFree", pointer).proceed();
    }
}
