package dev.reprise.gpu;

import dev.reprise.cuda.DriverException;
import dev.reprise.gpu.jcuda.Call;
import dev.reprise.replay.Entry.Context;
import dev.reprise.replay.Entry.ContextCacheConfig;
import dev.reprise.replay.Entry.CreatedContext;
import dev.reprise.replay.Entry.Limit;
import dev.reprise.replay.Entry.PrimaryContext;
import dev.reprise.replay.Entry.PrimaryFlags;

/** Follows the calls that make, change, select and end contexts. */
final class ContextCalls {
    private ContextCalls() {}

    static void init(CudaState state, Call call) {
        if (call.proceed()) {
            state.initialised = true;
        }
    }

    static void create(CudaState state, Call call) {
        long context = call.create();
        if (context != 0) {
            begin(state, call, new CreatedContext(context, call.deviceAt(2), call.intAt(1)));
            state.stacks.push(context);
        }
    }

    static void destroy(CudaState state, Call call) {
        long context = call.handleAt(0);
        synchronized (state) {
            if (state.destroy(call)) {
                state.stacks.destroyed(context);
                freeMemory(state, context);
            }
        }
    }

    static void retainPrimary(CudaState state, Call call) {
        synchronized (state) {
            long context = call.create();
            if (context != 0) {
                PrimaryContext before = state.primary(call.deviceAt(1));
                int retains = before == null ? 1 : before.retains() + 1;
                if (before != null && before.handle() != context) {
                    state.forget(before.handle());
                }
                begin(state, call, new PrimaryContext(context, call.deviceAt(1), retains, true));
            }
        }
    }

    static void releasePrimary(CudaState state, Call call) {
        synchronized (state) {
            PrimaryContext primary = state.primary(call.deviceAt(0));
            if (call.proceed() && primary != null) {
                if (primary.retains() > 1 || state.runtimeUsed) {
                    int retains = Math.max(0, primary.retains() - 1);
                    state.record(
                            call, new PrimaryContext(primary.handle(), primary.device(), retains, primary.active()));
                } else {
                    deactivate(state, call, primary, 0);
                }
            }
        }
    }

    static void resetPrimary(CudaState state, Call call, int device) {
        synchronized (state) {
            PrimaryContext primary = state.primary(device);
            if (call.proceed() && primary != null) {
                deactivate(state, call, primary, primary.retains());
            }
        }
    }

    static void setPrimaryFlags(CudaState state, Call call) {
        if (call.proceed()) {
            state.record(call, new PrimaryFlags(call.deviceAt(0), call.intAt(1)));
        }
    }

    static void push(CudaState state, Call call) {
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
            state.record(call, new Limit(state.currentContext(), call.intAt(0), call.longAt(1)));
        }
    }

    static void setCacheConfig(CudaState state, Call call) {
        if (call.proceed()) {
            state.record(call, new ContextCacheConfig(state.currentContext(), call.intAt(0)));
        }
    }

    private static void begin(CudaState state, Call call, Context context) {
        synchronized (state) {
            // The runtime may have done it.
            state.initialised = true;
            state.record(call, context);
            state.arena().open(context.handle(), context.device());
        }
    }

    /** The last release and a reset both destroy all that is in the context, and clear its flags. */
    private static void deactivate(CudaState state, Call call, PrimaryContext primary, int retains) {
        state.forget(primary.handle());
        state.record(call, new PrimaryContext(primary.handle(), primary.device(), retains, false));
        state.record(call, new PrimaryFlags(primary.device(), 0));
        freeMemory(state, primary.handle());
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
