package dev.reprise.gpu;

import dev.reprise.cuda.DriverException;
import dev.reprise.gpu.jcuda.Call;
import dev.reprise.gpu.jcuda.Fields;
import dev.reprise.gpu.jcuda.NativeObjects;
import dev.reprise.gpu.jcuda.Pointers;
import dev.reprise.replay.Entry;
import org.jspecify.annotations.Nullable;

/** Serves stream-ordered allocations from the arena. One that a capture makes part of a graph is the driver's. */
final class OrderedCalls {
    private static final long LAST_DEFAULT_STREAM = 2;

    private OrderedCalls() {}

    static void allocate(CudaState state, Call call) {
        boolean hasPool = call.arity() == 4;
        int last = call.arity() - 1;
        long stream = call.handleAt(last);
        // JCuda throws for a null stream only where there is no pool.
        long context = hasPool || call.optional(last) != null ? contextOf(state, stream) : 0;
        boolean isOurs;
        synchronized (state) {
            isOurs = context != 0 && (!hasPool || state.pools.isOn(call.handleAt(2), state.deviceOf(context)));
        }
        if (!isOurs || !MemoryCalls.allocateInArena(state, call, call.optional(0), call.longAt(1), context, stream)) {
            MemoryCalls.allocateInDriver(state, call, call.optional(0));
        }
    }

    static void free(CudaState state, Call call) {
        long address = Pointers.deviceAddress(call.optional(0));
        long stream = call.handleAt(1);
        long context = contextOf(state, stream);
        if (context == 0 || MemoryCalls.contextAt(state, address) == 0) {
            MemoryCalls.freeInDriver(state, call);
            return;
        }
        try {
            synchronized (state) {
                state.orderedFrees.add(context, stream);
                call.answer(state.arena().freeInOrder(address) ? MemoryCalls.SUCCESS : MemoryCalls.INVALID_VALUE);
            }
        } catch (DriverException e) {
            call.answer(e.code());
        }
    }

    /** Not through JCuda, which writes past the end of the pool's object, and so into whichever follows it on the heap. */
    static void createPool(CudaState state, Call call) {
        Object properties = call.optional(1);
        if (call.optional(0) == null || properties == null) {
            call.proceed();
            return;
        }
        Object location = Fields.read(properties, "location");
        int type = number(location, "type");
        int device = number(location, "id");
        try {
            synchronized (state) {
                long pool = state.handles.stable(state.driver()
                        .memPoolCreate(
                                number(properties, "allocType"), number(properties, "handleTypes"), type, device));
                if (type == Pools.ON_DEVICE) {
                    state.pools.add(pool, device);
                } else {
                    state.obstacles.add(
                            pool,
                            "pool",
                            "The program holds a pool of host memory from cuMemPoolCreate. Use cuMemHostAlloc.");
                }
                NativeObjects.set(call.argument(0), pool);
            }
            call.answer(MemoryCalls.SUCCESS);
        } catch (DriverException e) {
            call.answer(e.code());
        }
    }

    private static int number(@Nullable Object struct, String field) {
        return struct != null && Fields.read(struct, field) instanceof Integer value ? value : 0;
    }

    /** Returns 0 for a stream that is invalid or is being captured. */
    private static long contextOf(CudaState state, long stream) {
        if (state.graphs.isCapturing(stream)) {
            return 0;
        } else if (stream >= 0 && stream <= LAST_DEFAULT_STREAM) {
            return state.currentContext();
        }
        synchronized (state) {
            return state.log.resource(stream) instanceof Entry.Stream found ? found.owner() : 0;
        }
    }
}
