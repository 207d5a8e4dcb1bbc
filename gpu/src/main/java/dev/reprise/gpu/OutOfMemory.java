package dev.reprise.gpu;

import java.util.Map;
import java.util.Set;

/** Gives a call another try if it may have lacked the memory that a checkpoint had borrowed. */
final class OutOfMemory {
    /** How each class says so. JCublas has none, as its routines return results, and the arena serves its memory. */
    private static final Map<String, Set<Integer>> CODES = Map.of(
            "jcuda.driver.JCudaDriver",
            Set.of(2),
            RuntimeState.RUNTIME,
            Set.of(2),
            "jcuda.jcublas.JCublas2",
            Set.of(1, 3),
            "jcuda.jcusparse.JCusparse",
            Set.of(1, 2),
            "jcuda.jcufft.JCufft",
            Set.of(2),
            "jcuda.jcurand.JCurand",
            Set.of(102, 203));

    private OutOfMemory() {}

    static boolean canBeReportedBy(String className) {
        return CODES.containsKey(className);
    }

    /** Gets the memory back if so. */
    static boolean mayRetry(CudaState state, Class<?> owner, int code) {
        if (!CODES.getOrDefault(owner.getName(), Set.of()).contains(code) || !state.loans.recall()) {
            return false;
        }
        if (owner.getName().equals(RuntimeState.RUNTIME)) {
            state.runtime.forget(owner, code);
        }
        return true;
    }
}
