package dev.reprise.gpu.journal;

import dev.reprise.gpu.CudaState;
import dev.reprise.gpu.jcuda.Call;
import dev.reprise.gpu.jcuda.NativeObjects;

/** NVRTC's programs and the PTX compiler's. A restore compiles nothing: it keeps their {@link Outputs}. */
final class CompilerCalls {
    static final String COMPILE = "compile";

    private CompilerCalls() {}

    static void create(CudaState state, Call call) {
        Subject subject = JournalCalls.enter(state, call);
        if (subject != null) {
            subject.isLazy = true;
        }
    }

    /** One that fails leaves a log. */
    static void compile(CudaState state, Call call) {
        if (!JournalCalls.wake(state, call)) {
            return;
        }
        call.proceed();
        synchronized (state) {
            Subject subject = state.journal.find(call.handleAt(0));
            if (subject != null) {
                subject.answers.clear();
                subject.set(COMPILE, Step.of(call));
            }
        }
    }

    static void output(CudaState state, Call call) {
        Subject subject = state.journal.find(call.handleAt(0));
        if (subject == null || !Outputs.answer(subject, call)) {
            JournalCalls.use(state, call);
        }
    }

    /** Both libraries clear the handle. */
    static void destroy(CudaState state, Call call) {
        JournalCalls.destroy(state, call);
        if (call.code() == 0) {
            NativeObjects.set(call.argument(0), 0);
        }
    }
}
