package dev.reprise.gpu;

import dev.reprise.cuda.DriverException;
import dev.reprise.gpu.jcuda.Call;
import dev.reprise.gpu.jcuda.Fields;
import dev.reprise.gpu.jcuda.Pointers;
import dev.reprise.gpu.memory.Arena;
import dev.reprise.gpu.memory.Span;
import org.jspecify.annotations.Nullable;

/** Serves device memory from the arena. A call with bad arguments goes to the driver, for its own error. */
public final class MemoryCalls {
    static final int SUCCESS = 0;
    static final int INVALID_VALUE = 1;

    private MemoryCalls() {}

    public static void allocate(CudaState state, Call call) {
        if (!allocateInArena(state, call, call.optional(0), call.longAt(1))) {
            allocateInDriver(state, call, call.optional(0));
        }
    }

    static void allocatePitch(CudaState state, Call call) {
        long pitch = Arena.pitch(call.longAt(2));
        int element = call.isDriver() ? call.intAt(4) : Integer.BYTES;
        if ((element == 4 || element == 8 || element == 16)
                && call.optional(1) instanceof long[] result
                && result.length > 0
                && allocateInArena(state, call, call.optional(0), product(pitch, call.longAt(3)))) {
            result[0] = call.code() == SUCCESS ? pitch : result[0];
        } else {
            allocateInDriver(state, call, call.optional(0));
        }
    }

    static void allocate3D(CudaState state, Call call) {
        Object result = call.optional(0);
        Object extent = call.optional(1);
        if (result == null || extent == null) {
            call.proceed();
            return;
        }
        Object pointer = Fields.read(result, "ptr");
        long pitch = Arena.pitch(size(extent, "width"));
        long bytes = product(product(pitch, size(extent, "height")), size(extent, "depth"));
        if (!allocateInArena(state, call, pointer, bytes)) {
            allocateInDriver(state, call, pointer);
        } else if (call.code() == SUCCESS) {
            Fields.write(result, "pitch", pitch);
            Fields.write(result, "xsize", size(extent, "width"));
            Fields.write(result, "ysize", size(extent, "height"));
        }
    }

    public static void free(CudaState state, Call call) {
        long address = Pointers.address(call.optional(0));
        long context = contextAt(state, address);
        if (context == 0) {
            freeInDriver(state, call);
            return;
        }
        try {
            state.awaitWork(context);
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
            int device = state.deviceOf(state.currentContext());
            synchronized (state.loans) {
                // What a checkpoint has borrowed is the program's for the asking.
                if (call.proceed() && call.optional(0) instanceof long[] free) {
                    free[0] += state.loans.bytesOn(device);
                }
            }
        } catch (DriverException e) {
            call.answer(e.code());
        }
    }

    /** Returns whether it answered the call. The memory is ready for work on the stream. */
    static boolean allocateInArena(
            CudaState state, Call call, @Nullable Object pointer, long bytes, long context, long stream) {
        if (pointer == null || bytes <= 0) {
            return false;
        }
        try {
            long address;
            Runnable loadKernel;
            synchronized (state) {
                state.orderedFrees.orderBefore(context, stream);
                address = state.arena().allocate(context, bytes);
                loadKernel = stream == OrderedFrees.NO_STREAM && !state.graphs.isCapturing()
                        ? state.arena().kernelLoader(address)
                        : null;
            }
            if (loadKernel != null) {
                // CUDA allows such an allocation to wait for the device.
                loadKernel.run();
            }
            if (address == 0) {
                return false;
            }
            Pointers.setAddress(pointer, address);
            call.answer(SUCCESS);
        } catch (DriverException e) {
            Pointers.setAddress(pointer, 0);
            call.answer(e.code());
        }
        return true;
    }

    static void allocateInDriver(CudaState state, Call call, @Nullable Object pointer) {
        if (call.proceed() && Pointers.address(pointer) != 0) {
            RefusedCalls.holds(
                    state,
                    call,
                    pointer,
                    "The program holds memory from " + call.name() + " at an address that Reprise could not fix."
                            + " Allocate outside a stream's capture and on the stream's own GPU, which must support"
                            + " virtual memory management, and set no limit on address space (ulimit -v).");
        }
    }

    static void freeInDriver(CudaState state, Call call) {
        if (!state.host.freeManaged(call)) {
            RefusedCalls.lift(state, call);
        }
    }

    static long contextAt(CudaState state, long address) {
        synchronized (state) {
            return state.initialised ? state.arena().contextAt(address) : 0;
        }
    }

    static @Nullable Span find(CudaState state, long address) {
        synchronized (state) {
            return state.initialised ? state.arena().find(address) : null;
        }
    }

    private static boolean allocateInArena(CudaState state, Call call, @Nullable Object pointer, long bytes) {
        long context;
        try {
            context = state.contextOf(call);
            state.checkCapture();
        } catch (DriverException e) {
            return false;
        }
        return allocateInArena(state, call, pointer, bytes, context, OrderedFrees.NO_STREAM);
    }

    private static long size(Object extent, String dimension) {
        return Fields.read(extent, dimension) instanceof Long size ? size : 0;
    }

    /** Returns 0, which the arena does not serve, if that is out of range. */
    private static long product(long first, long second) {
        return first > 0 && second > 0 && second <= Long.MAX_VALUE / first ? first * second : 0;
    }
}
