package dev.reprise.gpu;

import dev.reprise.gpu.jcuda.Call;
import dev.reprise.gpu.jcuda.Transformer;
import dev.reprise.hooks.CudaCalls;
import org.jspecify.annotations.Nullable;

/** Gives each of the program's calls the treatment that the table names. */
final class Interceptor implements CudaCalls.Handler, Transformer.Policy {
    private final CudaState state;

    Interceptor(CudaState state) {
        this.state = state;
    }

    /** For a call that needs only its handles translated, and returns one or takes one inside a struct. */
    static void proceed(CudaState state, Call call) {
        call.proceed();
    }

    /** For a call that destroys the handle in its first argument. */
    static void destroy(CudaState state, Call call) {
        state.destroy(call);
    }

    @Override
    public boolean isDirect(String call) {
        state.isBindingLoaded = true;
        return CallTable.row(call).isDirect();
    }

    @Override
    public boolean isBlocking(String call) {
        return BlockingCalls.includes(call);
    }

    @Override
    public void beforeBlocking() {
        BlockingCalls.awaitTurn(state);
    }

    @Override
    public boolean mayLackMemory(String className) {
        return OutOfMemory.canBeReportedBy(className);
    }

    @Override
    public boolean mayRetry(Class<?> owner, int code) {
        return OutOfMemory.mayRetry(state, owner, code);
    }

    @Override
    public void missed(String className, String reason) {
        state.obstacles.add("Reprise cannot see the calls of " + className + ", because " + reason
                + ". Use JCuda 11.8 or 12.6, and list Reprise before any other agent that uses JCuda.");
    }

    @Override
    public @Nullable Object real(@Nullable Object handle) {
        return state.translator.real(handle);
    }

    @Override
    public @Nullable Object call(Class<?> owner, String method, @Nullable Object[] arguments) {
        Call call;
        do {
            call = new Call(owner, method, arguments.clone(), state.translator);
            CallTable.row(call.name()).treat(state, call);
        } while (call.result() instanceof Integer code && code != 0 && mayRetry(owner, code));
        if (call.isAnsweredWithError() && call.isRuntime()) {
            state.runtime.failed(call);
        }
        return call.result();
    }
}
