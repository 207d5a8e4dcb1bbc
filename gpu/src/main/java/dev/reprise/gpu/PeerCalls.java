package dev.reprise.gpu;

import dev.reprise.gpu.jcuda.Call;

/** Follows which contexts can reach each other's memory. */
final class PeerCalls {
    private PeerCalls() {}

    static void enable(CudaState state, Call call) {
        RefusedCalls.forGood(state, call);
    }

    static void disable(CudaState state, Call call) {
        RefusedCalls.forGood(state, call);
    }
}
