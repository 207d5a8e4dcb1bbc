package dev.reprise.gpu.journal;

import dev.reprise.gpu.CudaState;
import dev.reprise.gpu.jcuda.Call;
import dev.reprise.replay.Current;
import java.util.HashMap;
import java.util.Map;

/**
 * What {@code cublasGetError} has yet to report. cuBLAS keeps the last routine's status for each context, and JCublas
 * that of the last {@code cublasAlloc} or {@code cublasFree}. Reading them clears them, so once a checkpoint has, they
 * are kept here. The state's monitor guards it.
 */
final class LegacyBlas {
    private final CudaState state;
    private final Class<?> binding;

    /** By each context in which the program has used the library. */
    private final Map<Long, Integer> routineStatus = new HashMap<>();

    private int memoryStatus;

    /** False spares the common case a search: with the exceptions of JCublas on, each routine asks. */
    private volatile boolean hasErrors;

    LegacyBlas(CudaState state, Class<?> binding) {
        this.state = state;
        this.binding = binding;
    }

    void usedIn(long context) {
        if (state.deviceOf(context) >= 0) {
            routineStatus.putIfAbsent(context, 0);
        }
    }

    void ended(long context) {
        routineStatus.remove(context);
    }

    /** Returns the one before. */
    int setMemoryStatus(int status) {
        int before = memoryStatus;
        memoryStatus = status;
        hasErrors |= status != 0;
        return before;
    }

    /** Completes a {@code cublasGetError} that has been made. */
    void report(Call call) {
        if (hasErrors) {
            synchronized (state) {
                Integer kept = routineStatus.replace(state.currentContext(), 0);
                int routine = kept == null ? 0 : kept;
                if (call.code() == 0 || (routine != 0 && call.code() == memoryStatus)) {
                    call.report(routine != 0 ? routine : memoryStatus);
                }
                memoryStatus = 0;
                hasErrors = false;
                for (int status : routineStatus.values()) {
                    hasErrors |= status != 0;
                }
            }
        }
    }

    /** The class, the status of memory, then each context followed by its status. */
    Object save() {
        long[] statuses = new long[2 * routineStatus.size()];
        int next = 0;
        for (Map.Entry<Long, Integer> entry : routineStatus.entrySet()) {
            try (Current current = state.enter(entry.getKey())) {
                Call call = state.call(binding, "cublasGetError");
                if (!call.proceed() && call.code() != memoryStatus) {
                    entry.setValue(call.code());
                    hasErrors = true;
                }
            }
            statuses[next++] = entry.getKey();
            statuses[next++] = entry.getValue();
        }
        return new Object[] {binding, memoryStatus, statuses};
    }

    static LegacyBlas load(CudaState state, Object saved) {
        Object[] fields = (Object[]) saved;
        LegacyBlas blas = new LegacyBlas(state, (Class<?>) fields[0]);
        blas.memoryStatus = (Integer) fields[1];
        long[] statuses = (long[]) fields[2];
        for (int i = 0; i < statuses.length; i += 2) {
            blas.routineStatus.put(statuses[i], (int) statuses[i + 1]);
        }
        blas.hasErrors = true;
        return blas;
    }
}
