package dev.reprise.gpu.journal;

import dev.reprise.gpu.CudaState;
import dev.reprise.gpu.jcuda.Call;
import dev.reprise.gpu.jcuda.Copies;
import dev.reprise.gpu.jcuda.Fields;
import dev.reprise.gpu.jcuda.NativeObjects;
import dev.reprise.replay.Entry;
import java.util.Objects;

/** Settings of streams and functions, which the log creates. */
final class SettingCalls {
    private static final int SYNCHRONIZATION_POLICY = 3;
    private static final long PER_THREAD_STREAM = 2;
    private static final String POLICY = "synchronisation policy";

    private SettingCalls() {}

    /** The other attribute is a hint for the cache, and JCuda reads it from the wrong object. */
    static void setStreamAttribute(CudaState state, Call call) {
        if (call.proceed() && call.intAt(1) == SYNCHRONIZATION_POLICY) {
            keepPolicy(state, call, Step.of(call));
        }
    }

    static void copyStreamAttributes(CudaState state, Call call) {
        if (!call.proceed()) {
            return;
        }
        String prefix = call.isDriver() ? "cu" : "cuda";
        String type = call.isDriver() ? "jcuda.driver.CUstreamAttrValue" : "jcuda.runtime.cudaStreamAttrValue";
        Object stream = Objects.requireNonNull(call.copyArguments()[0]);
        Object[] arguments = {stream, SYNCHRONIZATION_POLICY, Fields.create(call.owner(), type)};
        if (state.call(call.owner(), prefix + "StreamGetAttribute", arguments).proceed()) {
            keepPolicy(state, call, new Step(call.owner(), prefix + "StreamSetAttribute", arguments));
        }
        // The priority is an attribute too.
        int[] priority = new int[1];
        if (state.call(call.owner(), prefix + "StreamGetPriority", stream, priority)
                .proceed()) {
            synchronized (state) {
                if (state.log.resource(NativeObjects.get(stream)) instanceof Entry.Stream old) {
                    state.log.add(new Entry.Stream(old.handle(), old.owner(), old.flags(), priority[0]));
                }
            }
        }
    }

    /** {@code cuParamSeti}, {@code cuParamSetf} and {@code cuParamSetv}. Those that overlap keep their order. */
    static void setParameter(CudaState state, Call call) {
        if (call.proceed()) {
            int bytes = call.arity() > 3 ? call.intAt(3) : Integer.BYTES;
            Step step = Step.of(call);
            JournalCalls.keep(
                    state,
                    call,
                    call.intAt(1) + "+" + bytes,
                    call.arity() > 3 ? step.with(2, Copies.contents(call.argument(2), bytes)) : step);
        }
    }

    private static void keepPolicy(CudaState state, Call call, Step step) {
        long stream = call.handleAt(0);
        if (stream == PER_THREAD_STREAM) {
            state.obstacles.add("The program called " + call.name() + " on a thread's own default stream, whose"
                    + " attributes Reprise cannot save. Create a stream for that.");
            return;
        }
        long owner = stream < Subject.FIRST_CREATED_STREAM ? state.contextOf(call) : stream;
        synchronized (state) {
            state.journal.changedBy(call, owner).set(POLICY, step);
        }
    }
}
