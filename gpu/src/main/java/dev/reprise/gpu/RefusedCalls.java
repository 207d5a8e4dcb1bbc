package dev.reprise.gpu;

import dev.reprise.gpu.jcuda.Call;
import dev.reprise.gpu.jcuda.Pointers;
import dev.reprise.replay.Entry;
import org.jspecify.annotations.Nullable;

/** Calls whose effect cannot be saved. They work as ever, and checkpoints are refused. */
public final class RefusedCalls {
    private RefusedCalls() {}

    public static void forGood(CudaState state, Call call) {
        // Other libraries set up state of their own even in a call that fails.
        if (call.proceed() || !(call.isDriver() || call.isRuntime())) {
            state.obstacles.add("The program called " + call.name() + ", whose state Reprise cannot save. "
                    + CallTable.row(call.name()).note);
        }
    }

    public static void whileAlive(CudaState state, Call call) {
        if (call.proceed()) {
            holds(
                    state,
                    call,
                    call.subject(),
                    "The program holds what " + call.name() + " made, which Reprise cannot save."
                            + " Free or destroy it before a checkpoint, or do without that call.");
        }
    }

    /** Refuses checkpoints for as long as what a call has just made is alive. */
    public static void holds(CudaState state, Call call, @Nullable Object made, String reason) {
        long owner = call.isDriver() || call.isRuntime() ? state.currentContext() : Entry.PROCESS;
        synchronized (state) {
            state.obstacles.add(owner, thing(made), reason);
        }
    }

    public static void lift(CudaState state, Call call) {
        String thing = thing(call.subject());
        synchronized (state) {
            if (call.proceed()) {
                state.obstacles.lift(thing);
            }
        }
    }

    /** Names a resource. Addresses are unique, and other values only within their type. */
    private static String thing(@Nullable Object subject) {
        String type = subject == null || Pointers.isPointer(subject)
                ? ""
                : subject.getClass().getName();
        return type + Pointers.address(subject);
    }
}
