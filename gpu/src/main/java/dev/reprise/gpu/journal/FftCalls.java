package dev.reprise.gpu.journal;

import dev.reprise.gpu.CudaState;
import dev.reprise.gpu.jcuda.Call;
import dev.reprise.gpu.jcuda.Fields;
import java.util.Objects;

/**
 * cuFFT's plans. A {@code cufftHandle} holds a number that programs can neither read nor copy, so it is not translated:
 * the journal keeps the program's own object, and a restore gives that its new number.
 */
final class FftCalls {
    private static final String HANDLE = "jcuda.jcufft.cufftHandle";

    private FftCalls() {}

    static boolean isPlan(Subject subject) {
        return subject.handle < 0;
    }

    /** Stands for the plan's handle in the journal, where no other is negative. */
    static long key(Object plan) {
        Object number = Fields.get(Fields.find(plan.getClass(), HANDLE, "plan"), plan);
        return Long.MIN_VALUE + Integer.toUnsignedLong((Integer) Objects.requireNonNull(number));
    }

    static void create(CudaState state, Call call) {
        // The object may be the only name of a plan that was never destroyed.
        Subject lost = call.optional(0) == null ? null : state.journal.find(key(call.argument(0)));
        if (!call.proceed()) {
            return;
        }
        Subject plan = new Subject(key(call.argument(0)), 0, null);
        plan.add(step(call));
        synchronized (state) {
            if (lost != null && isHeldBy(lost, call.argument(0))) {
                state.journal.ended(lost.handle);
            }
            state.journal.add(plan);
        }
        state.journal.place(plan, call);
    }

    /** Makes the plan, or says how to. */
    static void add(CudaState state, Call call) {
        if (call.proceed()) {
            Subject plan = state.journal.changedBy(call, key(call.argument(0)));
            state.journal.place(plan, call);
            synchronized (state) {
                plan.add(step(call));
            }
        }
    }

    static void set(CudaState state, Call call) {
        if (call.proceed()) {
            synchronized (state) {
                state.journal.changedBy(call, key(call.argument(0))).set(call.name(), step(call));
            }
        }
    }

    static void destroy(CudaState state, Call call) {
        synchronized (state) {
            if (call.proceed()) {
                state.journal.ended(key(call.argument(0)));
            }
        }
    }

    /** The key of a plan that has just been made again. */
    static long key(Subject plan) {
        return key(plan.steps.values().iterator().next().argument(0));
    }

    @SuppressWarnings("ReferenceEquality") // It has no other.
    private static boolean isHeldBy(Subject plan, Object handle) {
        return !plan.steps.isEmpty() && plan.steps.values().iterator().next().argument(0) == handle;
    }

    private static Step step(Call call) {
        return Step.of(call).with(0, call.argument(0));
    }
}
