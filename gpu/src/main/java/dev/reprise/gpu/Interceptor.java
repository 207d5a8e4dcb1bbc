package dev.reprise.gpu;

import dev.reprise.gpu.jcuda.Call;
import dev.reprise.gpu.jcuda.Transformer;
import dev.reprise.gpu.jcuda.Translator;
import dev.reprise.hooks.CudaCalls;
import org.jspecify.annotations.Nullable;

/** Gives each of the program's calls its treatment. */
final class Interceptor implements CudaCalls.Handler, Transformer.Policy {
    private final CudaState state;
    private final Translator translator;

    Interceptor(CudaState state) {
        this.state = state;
        this.translator = new Translator(state.handles, state);
    }

    @Override
    public boolean isDirect(String call) {
        return CallTable.treatment(call) == Treatment.HARMLESS;
    }

    @Override
    public void missed(String className, String reason) {
        state.obstacles.add("Reprise cannot see the calls of " + className + ", because " + reason
                + ". Use JCuda 12, and list Reprise before any other agent that uses JCuda.");
    }

    @Override
    public @Nullable Object real(@Nullable Object handle) {
        return translator.real(handle);
    }

    @Override
    public @Nullable Object call(Class<?> owner, String method, @Nullable Object[] arguments) {
        Call call = new Call(owner, method, arguments, translator);
        switch (CallTable.treatment(call.name())) {
            case HARMLESS, HARMLESS_INDIRECT -> call.proceed();
            case REFUSED -> RefusedCalls.forGood(state, call);
            case REFUSED_WHILE_ALIVE -> RefusedCalls.whileAlive(state, call);
            case LIFTS -> RefusedCalls.lift(state, call);
            case LOOK_INTO_MODULE -> RefusedCalls.lookIntoModule(state, call);
            case ENABLE_PEER -> RefusedCalls.enablePeer(state, call, call.handleAt(0));
            case RUNTIME_ENABLE_PEER -> RefusedCalls.enablePeer(state, call, state.primaryHandle(call.intAt(0)));
            case RUNTIME_FREE -> RefusedCalls.runtimeFree(state, call);
            case RUNTIME_RESET -> RefusedCalls.runtimeReset(state, call);

            case INIT -> ContextCalls.init(state, call);
            case CREATE_CONTEXT -> ContextCalls.create(state, call);
            case DESTROY_CONTEXT -> ContextCalls.destroy(state, call);
            case RETAIN_PRIMARY -> ContextCalls.retainPrimary(state, call);
            case RELEASE_PRIMARY -> ContextCalls.releasePrimary(state, call);
            case RESET_PRIMARY -> ContextCalls.resetPrimary(state, call, call.deviceAt(0));
            case SET_PRIMARY_FLAGS -> ContextCalls.setPrimaryFlags(state, call);
            case PUSH_CONTEXT -> ContextCalls.push(state, call);
            case POP_CONTEXT -> ContextCalls.pop(state, call);
            case SET_CONTEXT -> ContextCalls.setCurrent(state, call);
            case SET_LIMIT -> ContextCalls.setLimit(state, call);
            case SET_CONTEXT_CACHE -> ContextCalls.setCacheConfig(state, call);

            case ALLOCATE -> MemoryCalls.allocate(state, call);
            case ALLOCATE_PITCH -> MemoryCalls.allocatePitch(state, call);
            case FREE -> MemoryCalls.free(state, call);
            case MEMORY_INFO -> MemoryCalls.info(state, call);
            case ADDRESS_RANGE -> MemoryCalls.addressRange(state, call);
            case POINTER_ATTRIBUTE -> MemoryCalls.attribute(state, call);
            case POINTER_ATTRIBUTES -> MemoryCalls.attributes(state, call);

            case LOAD_FILE -> ModuleCalls.loadFile(state, call);
            case LOAD_BYTES -> ModuleCalls.loadBytes(state, call);
            case LOAD_WITH_OPTIONS -> ModuleCalls.loadWithOptions(state, call);
            case LOAD_WITH_JIT_OPTIONS -> ModuleCalls.loadWithJitOptions(state, call);
            case GET_FUNCTION -> ModuleCalls.getFunction(state, call);
            case SET_FUNCTION_ATTRIBUTE -> ModuleCalls.setAttribute(state, call);
            case SET_FUNCTION_CACHE -> ModuleCalls.setCacheConfig(state, call);

            case CREATE_STREAM -> StreamCalls.createStream(state, call);
            case CREATE_EVENT -> StreamCalls.createEvent(state, call);
            case RECORD_EVENT -> StreamCalls.recordEvent(state, call);
            case ELAPSED_TIME -> StreamCalls.elapsedTime(state, call);
            case DESTROY -> state.destroy(call);
        }
        return call.result();
    }
}
