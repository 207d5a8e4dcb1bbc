package dev.reprise.gpu;

import dev.reprise.gpu.jcuda.Call;

/** Serves stream-ordered allocations from the arena. */
final class OrderedCalls {
    private OrderedCalls() {}

    static void allocate(CudaState state, Call call) {
        RefusedCalls.whileAlive(state, call);
    }

    static void free(CudaState state, Call call) {
        MemoryCalls.free(state, call);
    }

    static void createPool(CudaState state, Call call) {
        RefusedCalls.whileAlive(state, call);
    }
}
