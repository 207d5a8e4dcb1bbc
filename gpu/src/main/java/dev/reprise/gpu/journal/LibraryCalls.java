package dev.reprise.gpu.journal;

import dev.reprise.gpu.CudaState;
import dev.reprise.gpu.jcuda.Call;
import dev.reprise.gpu.jcuda.NativeObjects;

/** The stream of a library's handle. */
final class LibraryCalls {
    static final String STREAM = "stream";

    private LibraryCalls() {}

    /** In cuBLAS it also puts the default workspace back, even if the stream stays the same. */
    static void setStream(CudaState state, Call call) {
        if (call.proceed()) {
            Step step = Step.of(call);
            synchronized (state) {
                Subject subject = JournalCalls.subject(state, call);
                subject.steps.remove("cublasSetWorkspace");
                subject.set(STREAM, step);
            }
        }
    }

    /** Answers from the journal, as a restore cannot give a handle a stream that has been destroyed. */
    static void getStream(CudaState state, Call call) {
        if (call.proceed()) {
            synchronized (state) {
                Step step = JournalCalls.subject(state, call).steps.get(STREAM);
                if (step != null) {
                    NativeObjects.set(call.argument(1), NativeObjects.get(step.arguments[1]));
                }
            }
        }
    }
}
