package dev.reprise.gpu.journal;

import dev.reprise.gpu.CudaState;
import dev.reprise.gpu.MemoryCalls;
import dev.reprise.gpu.jcuda.Call;
import dev.reprise.gpu.jcuda.Fields;
import dev.reprise.gpu.jcuda.Pointers;

/** cuBLAS's first API. It keeps a hidden handle for each context, which any call makes if it is missing. */
final class LegacyBlasCalls {
    private static final int ALLOC_FAILED = 3;
    private static final int INTERNAL_ERROR = 14;
    private static final String KERNEL_STREAM = "cublasSetKernelStream";

    private LegacyBlasCalls() {}

    static void init(CudaState state, Call call) {
        if (call.proceed()) {
            long unused = noteUse(state, call);
        }
    }

    static void shutdown(CudaState state, Call call) {
        if (call.proceed()) {
            synchronized (state) {
                long context = state.currentContext();
                state.journal.legacyBlas(call.owner()).ended(context);
                Subject subject = state.journal.find(context);
                if (subject != null) {
                    subject.steps.remove(KERNEL_STREAM);
                }
            }
        }
    }

    static void setKernelStream(CudaState state, Call call) {
        if (call.proceed()) {
            long context = noteUse(state, call);
            synchronized (state) {
                state.journal.changedBy(call, context).set(KERNEL_STREAM, Step.of(call));
            }
        }
    }

    static void getError(CudaState state, Call call) {
        call.proceed();
        state.journal.legacyBlas(call.owner()).report(call);
    }

    static void allocate(CudaState state, Call call) {
        if (call.intAt(0) <= 0 || call.intAt(1) <= 0 || call.optional(2) == null) {
            call.proceed();
            noteStatus(state, call);
            return;
        }
        long unused = noteUse(state, call);
        // It is cudaMalloc with other codes. One that fails leaves the program's pointer as it was.
        Object memory = Fields.create(call.owner(), "jcuda.Pointer");
        Class<?> runtime = Fields.load(call.owner(), "jcuda.runtime.JCuda");
        Call malloc = state.call(runtime, "cudaMalloc", memory, (long) call.intAt(0) * call.intAt(1));
        MemoryCalls.allocate(state, malloc);
        if (malloc.code() == 0) {
            Pointers.setAddress(call.argument(2), malloc.handleAt(0));
        }
        call.answer(malloc.code() == 0 ? 0 : ALLOC_FAILED);
        noteStatus(state, call);
    }

    static void free(CudaState state, Call call) {
        MemoryCalls.free(state, call);
        if (call.isAnsweredWithError()) {
            call.answer(INTERNAL_ERROR);
        }
        noteStatus(state, call);
    }

    private static long noteUse(CudaState state, Call call) {
        long context = state.contextOf(call);
        synchronized (state) {
            state.journal.legacyBlas(call.owner()).usedIn(context);
        }
        return context;
    }

    private static void noteStatus(CudaState state, Call call) {
        synchronized (state) {
            if (state.journal.legacyBlas(call.owner()).setMemoryStatus(call.code()) != 0) {
                // JCublas may still hold the earlier one. Freeing nothing clears that alone.
                state.call(call.owner(), "cublasFree", Fields.create(call.owner(), "jcuda.Pointer"))
                        .proceed();
            }
        }
    }
}
