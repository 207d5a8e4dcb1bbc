package dev.reprise.gpu;

import dev.reprise.cuda.DriverException;
import dev.reprise.gpu.jcuda.Call;
import dev.reprise.gpu.jcuda.Pointers;
import dev.reprise.gpu.memory.Arena;
import dev.reprise.gpu.memory.Span;
import dev.reprise.replay.Current;
import org.jspecify.annotations.Nullable;

/** Serves device memory from the arena. A call with bad arguments goes to the driver, for its own error. */
final class MemoryCalls {
    private static final int SUCCESS = 0;
    private static final int INVALID_VALUE = 1;
    private static final int NOT_FOUND = 500;

    private static final int ATTRIBUTE_CONTEXT = 1;
    private static final int ATTRIBUTE_RANGE_START = 11;
    private static final int ATTRIBUTE_RANGE_SIZE = 12;

    private MemoryCalls() {}

    static void allocate(CudaState state, Call call) {
        long bytes = call.longAt(1);
        if (bytes <= 0 || !allocateInArena(state, call, bytes)) {
            allocateInDriver(state, call);
        }
    }

    static void allocatePitch(CudaState state, Call call) {
        long pitch = Arena.pitch(call.longAt(2));
        long height = call.longAt(3);
        int element = call.isDriver() ? call.intAt(4) : Integer.BYTES;
        boolean valid = (element == 4 || element == 8 || element == 16)
                && pitch > 0
                && height > 0
                && height <= Long.MAX_VALUE / pitch;
        if (valid
                && call.optional(1) instanceof long[] result
                && result.length > 0
                && allocateInArena(state, call, pitch * height)) {
            result[0] = pitch;
        } else {
            allocateInDriver(state, call);
        }
    }

    static void allocate3D(CudaState state, Call call) {
        RefusedCalls.forGood(state, call);
    }

    static void runtimeAttributes(CudaState state, Call call) {
        call.proceed();
    }

    static void free(CudaState state, Call call) {
        long address = Pointers.address(call.optional(0));
        long context = contextAt(state, address);
        if (context == 0) {
            if (!state.variables.free(call, address)) {
                RefusedCalls.lift(state, call);
            }
            return;
        }
        // Work in flight may still use the memory. Other threads carry on meanwhile.
        try (Current current = new Current(state.driver(), state.handles.real(context))) {
            state.driver().ctxSynchronize();
            synchronized (state) {
                call.answer(state.arena().free(address) ? SUCCESS : INVALID_VALUE);
            }
        } catch (DriverException e) {
            call.answer(e.code());
        }
    }

    static void info(CudaState state, Call call) {
        try {
            synchronized (state) {
                if (state.initialised) {
                    state.arena().trim();
                }
            }
            call.proceed();
        } catch (DriverException e) {
            call.answer(e.code());
        }
    }

    static void addressRange(CudaState state, Call call) {
        long address = Pointers.address(call.optional(2));
        if (contextAt(state, address) == 0) {
            call.proceed();
            return;
        }
        Span allocation = find(state, address);
        call.answer(allocation == null ? NOT_FOUND : SUCCESS);
        if (allocation != null) {
            Pointers.setAddress(call.optional(0), allocation.address());
            if (call.optional(1) instanceof long[] size) {
                size[0] = allocation.bytes();
            }
        }
    }

    static void attribute(CudaState state, Call call) {
        long address = Pointers.address(call.optional(2));
        if (contextAt(state, address) != 0 && find(state, address) == null) {
            // The driver would describe the page around it.
            call.answer(INVALID_VALUE);
        } else if (call.proceed()) {
            correct(state, call.argument(0), call.intAt(1), address);
        }
    }

    static void attributes(CudaState state, Call call) {
        if (call.proceed()) {
            int[] attributes = (int[]) call.argument(1);
            for (int i = 0; i < Math.min(call.intAt(0), attributes.length); i++) {
                Object result = Pointers.element(call.argument(2), i);
                if (result != null && Pointers.isPointer(result)) {
                    correct(state, result, attributes[i], Pointers.address(call.argument(3)));
                }
            }
        }
    }

    /** The driver knows the arena's mappings, but not its allocations or their contexts. */
    private static void correct(CudaState state, Object result, int attribute, long address) {
        Span allocation = find(state, address);
        if (attribute == ATTRIBUTE_CONTEXT) {
            long context = contextAt(state, address);
            Pointers.setWord(result, allocation != null ? context : state.handles.stable(Pointers.word(result, 0)));
        } else if (allocation != null && attribute == ATTRIBUTE_RANGE_START) {
            Pointers.setWord(result, allocation.address());
        } else if (allocation != null && attribute == ATTRIBUTE_RANGE_SIZE) {
            Pointers.setWord(result, allocation.bytes());
        }
    }

    /** Returns whether it answered the call. */
    private static boolean allocateInArena(CudaState state, Call call, long bytes) {
        if (call.optional(0) == null) {
            return false;
        }
        try {
            long context = state.contextOf(call);
            if (context == 0) {
                return false;
            }
            long address;
            synchronized (state) {
                address = state.arena().allocate(context, bytes);
            }
            if (address == 0) {
                return false;
            }
            Pointers.setAddress(call.argument(0), address);
            call.answer(SUCCESS);
        } catch (DriverException e) {
            call.answer(e.code());
        }
        return true;
    }

    private static void allocateInDriver(CudaState state, Call call) {
        if (call.proceed() && Pointers.address(call.subject()) != 0) {
            RefusedCalls.holds(
                    state,
                    call,
                    "The program holds memory from " + call.name() + " at an address that Reprise could not fix."
                            + " Create its context with JCuda's driver API, on a GPU that supports virtual memory"
                            + " management, and set no limit on address space (ulimit -v).");
        }
    }

    private static long contextAt(CudaState state, long address) {
        synchronized (state) {
            return state.initialised ? state.arena().contextAt(address) : 0;
        }
    }

    private static @Nullable Span find(CudaState state, long address) {
        synchronized (state) {
            return state.initialised ? state.arena().find(address) : null;
        }
    }
}
