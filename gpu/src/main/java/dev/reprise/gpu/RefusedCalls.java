package dev.reprise.gpu;

import dev.reprise.gpu.jcuda.Call;
import dev.reprise.gpu.jcuda.Pointers;
import dev.reprise.replay.Entry;
import org.jspecify.annotations.Nullable;

/** Calls whose effect cannot be saved. They work as ever, and checkpoints are refused. */
final class RefusedCalls {
    private RefusedCalls() {}

    static void forGood(CudaState state, Call call) {
        // Other libraries set up state of their own even in a call that fails.
        if (call.proceed() || !isDriverCall(call)) {
            refuse(state, call);
        }
    }

    static void whileAlive(CudaState state, Call call) {
        if (call.proceed()) {
            holds(
                    state,
                    call,
                    "The program holds what " + call.name() + " made, which Reprise cannot save."
                            + " Free or destroy it before a checkpoint, or do without that call.");
        }
    }

    /** Refuses checkpoints for as long as what a call has just made is alive. */
    static void holds(CudaState state, Call call, String reason) {
        long owner = isDriverCall(call) ? state.currentContext() : Entry.PROCESS;
        synchronized (state) {
            state.obstacles.add(owner, thing(call.subject()), reason);
        }
    }

    static void lift(CudaState state, Call call) {
        String thing = thing(call.subject());
        synchronized (state) {
            if (call.proceed()) {
                state.obstacles.lift(thing);
            }
        }
    }

    static void lookIntoModule(CudaState state, Call call) {
        if (call.proceed()) {
            String reason = "The program looked up " + call.argument(call.arity() - 1) + " with " + call.name()
                    + ", and Reprise cannot save a module's variables. Pass the data as a kernel argument or in"
                    + " memory from cuMemAlloc.";
            state.obstacles.add(call.handleAt(call.arity() - 2), reason, reason);
        }
    }

    static void enablePeer(CudaState state, Call call, long peerContext) {
        if (call.proceed()) {
            refuse(state, call);
            synchronized (state) {
                int device = state.currentDevice();
                if (device >= 0) {
                    state.arena().share(peerContext, device);
                }
            }
        }
    }

    /** The runtime may free what {@code cuMemAlloc} made, and the two APIs share the codes that this can return. */
    static void runtimeFree(CudaState state, Call call) {
        MemoryCalls.free(state, call);
        refuse(state, call);
    }

    static void runtimeReset(CudaState state, Call call) {
        ContextCalls.resetPrimary(state, call, state.currentDevice());
        refuse(state, call);
    }

    private static void refuse(CudaState state, Call call) {
        if (!isDriverCall(call)) {
            state.runtimeUsed = true;
        }
        String remedy = isDriverCall(call)
                ? "Do without that call; docs/cuda.md lists those that are saved."
                : "Use only the driver API, JCudaDriver.";
        state.obstacles.add("The program called " + call.name() + ", whose state Reprise cannot save. " + remedy);
    }

    private static boolean isDriverCall(Call call) {
        return call.name().startsWith("cu") && Character.isUpperCase(call.name().charAt(2));
    }

    /** Names a resource. Addresses are unique, and other values only within their type. */
    private static String thing(@Nullable Object subject) {
        String type = subject == null || Pointers.isPointer(subject)
                ? ""
                : subject.getClass().getName();
        return type + Pointers.address(subject);
    }
}
