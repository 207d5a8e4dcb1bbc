package dev.reprise.gpu;

import dev.reprise.cuda.DriverException;
import dev.reprise.gpu.jcuda.Call;
import dev.reprise.replay.Entry.ContextCacheConfig;
import dev.reprise.replay.Entry.CreatedContext;
import dev.reprise.replay.Entry.Limit;
import dev.reprise.replay.Entry.PrimaryContext;

/** Follows the calls that make, change, select and end contexts. */
final class ContextCalls {
    private ContextCalls() {}

    static void init(CudaState state, Call call) {
        if (call.proceed()) {
            state.initialised = true;
        }
    }

    static void create(CudaState state, Call call) {
        noteTop(state);
        long context = call.create();
        if (context != 0) {
            synchronized (state) {
                state.record(call, new CreatedContext(context, call.deviceAt(2), call.intAt(1)));
                state.arena().open(context, call.deviceAt(2));
            }
            state.stacks.push(context);
        }
    }

    static void destroy(CudaState state, Call call) {
        long context = call.handleAt(0);
        synchronized (state) {
            // A checkpoint may be working in it.
            state.loans.recall();
            if (state.destroy(call)) {
                state.stacks.destroyed(context);
                freeMemory(state, context);
            }
        }
    }

    static void retainPrimary(CudaState state, Call call) {
        int device = call.deviceAt(1);
        synchronized (state) {
            discover(state, device);
            long context = call.create();
            if (context != 0) {
                PrimaryContext before = state.primaries.of(device);
                state.primaries.enter(context, device, before == null ? 1 : before.retains() + 1, true);
            }
        }
    }

    static void releasePrimary(CudaState state, Call call) {
        change(state, call, call.deviceAt(0), 1);
    }

    static void resetPrimary(CudaState state, Call call) {
        int[] device = {call.isDriver() ? call.deviceAt(0) : -1};
        if (call.isRuntime()) {
            state.call(call.owner(), "cudaGetDevice", (Object) device).proceed();
        }
        change(state, call, device[0], 0);
    }

    /** The runtime puts contexts on a thread's stack unseen, so this comes before one is covered, and at a stop. */
    static void noteTop(CudaState state) {
        long context = state.currentContext();
        if (state.deviceOf(context) >= 0) {
            state.stacks.replaceTop(context);
        }
    }

    static void push(CudaState state, Call call) {
        noteTop(state);
        if (call.proceed()) {
            state.stacks.push(call.handleAt(0));
        }
    }

    static void pop(CudaState state, Call call) {
        if (call.proceed()) {
            state.stacks.pop();
        }
    }

    static void setCurrent(CudaState state, Call call) {
        if (call.proceed()) {
            state.stacks.replaceTop(call.handleAt(0));
        }
    }

    static void setLimit(CudaState state, Call call) {
        if (call.proceed()) {
            state.record(call, new Limit(state.contextOf(call), call.intAt(0), call.longAt(1)));
        }
    }

    static void setCacheConfig(CudaState state, Call call) {
        if (call.proceed()) {
            state.record(call, new ContextCacheConfig(state.contextOf(call), call.intAt(0)));
        }
    }

    /** The last release and a reset both destroy all that is in the context. */
    private static void change(CudaState state, Call call, int device, int releases) {
        synchronized (state) {
            discover(state, device);
            PrimaryContext primary = state.primaries.of(device);
            if (releases == 0 || primary == null || primary.retains() <= releases) {
                state.loans.recall();
            }
            if (call.proceed() && primary != null) {
                boolean isActive = state.driver().devicePrimaryCtxIsActive(device);
                state.primaries.enter(primary.handle(), device, Math.max(0, primary.retains() - releases), isActive);
                if (!isActive) {
                    freeMemory(state, primary.handle());
                }
            }
        }
    }

    private static void discover(CudaState state, int device) {
        if (state.isInitialised()
                && device >= 0
                && state.ordinals.swap(device) < state.driver().deviceGetCount()) {
            long unused = state.primaries.discover(device);
        }
    }

    /** Mapped memory belongs to the device, so the driver does not free it with the context. */
    private static void freeMemory(CudaState state, long context) {
        try {
            state.arena().close(context);
        } catch (DriverException e) {
            // The program's own call succeeded, so it must not see this.
            state.obstacles.add("The memory of a destroyed context could not be freed: " + e.getMessage()
                    + ". Check the GPU with nvidia-smi.");
        }
    }
}
