package dev.reprise.gpu.host;

import dev.reprise.gpu.CudaState;
import dev.reprise.gpu.RefusedCalls;
import dev.reprise.gpu.jcuda.Call;
import dev.reprise.gpu.jcuda.Pointers;
import dev.reprise.gpu.memory.Allocator;
import dev.reprise.gpu.os.Libc;
import java.nio.Buffer;

/** The calls on pinned and registered memory. To the driver both are registered, so it cannot tell them apart. */
final class HostCalls {
    private HostCalls() {}

    static void allocate(CudaState state, Call call) {
        state.host.pinned().allocate(call, call.arity() > 2 ? call.intAt(2) : 0);
    }

    static void free(CudaState state, Call call) {
        long address = address(call, 0);
        if (Areas.PINNED.holds(address)) {
            state.host.pinned().free(call, address);
        } else if (Areas.MANAGED.holds(address)) {
            call.answer(Served.INVALID_VALUE);
        } else {
            RefusedCalls.lift(state, call);
        }
    }

    static void flags(CudaState state, Call call) {
        long address = Pointers.address(call.optional(1));
        if (!call.proceed()) {
            return;
        }
        if (isInArena(state, address)) {
            // The driver has flags for mapped memory, but none for its own allocations.
            call.answer(Served.INVALID_VALUE);
        } else if (Areas.PINNED.holds(address)) {
            int flags = state.host.pinned().flagsAt(address);
            if (flags < 0) {
                call.answer(Served.INVALID_VALUE);
            } else {
                ((int[]) call.argument(0))[0] = flags;
            }
        }
    }

    static void devicePointer(CudaState state, Call call) {
        long address = address(call, 1);
        if (!call.proceed()) {
            return;
        }
        if (isInArena(state, address)
                || (Areas.PINNED.holds(address) && state.host.pinned().flagsAt(address) < 0)) {
            call.answer(Served.INVALID_VALUE);
        } else if (Pointers.address(call.argument(0)) != address) {
            state.obstacles.add("This GPU gives registered host memory another address than the host does, which"
                    + " Reprise cannot fix. Use a GPU that can use host pointers for registered memory.");
        }
    }

    static void register(CudaState state, Call call) {
        long address = Pointers.address(call.optional(0));
        if (HostMemory.isServed(address)) {
            call.answer(Served.INVALID_VALUE);
            return;
        }
        if (!call.proceed()) {
            return;
        }
        long context = state.contextOf(call);
        long bytes = call.longAt(1);
        Buffer buffer = Pointers.buffer(call.argument(0));
        if (buffer == null || address + bytes > Allocator.roundUp(Pointers.end(buffer), Libc.PAGE)) {
            RefusedCalls.holds(
                    state,
                    call,
                    call.optional(0),
                    "The program gave " + call.name() + " memory that is not all within the pointer's own direct"
                            + " buffer. Register it with Pointer.to(buffer), or unregister it before a checkpoint.");
            return;
        }
        synchronized (state) {
            state.host
                    .registrations()
                    .add(new Registrations.Registration(context, address, bytes, call.intAt(2), buffer));
        }
    }

    static void unregister(CudaState state, Call call) {
        long address = Pointers.address(call.optional(0));
        if (Areas.PINNED.holds(address) && state.host.pinned().flagsAt(address) >= 0) {
            call.answer(Served.INVALID_VALUE);
            return;
        }
        synchronized (state) {
            RefusedCalls.lift(state, call);
            if (call.code() == 0) {
                state.host.registrations().remove(address);
            }
        }
    }

    private static boolean isInArena(CudaState state, long address) {
        synchronized (state) {
            return state.arena().contextAt(address) != 0;
        }
    }

    /** For the two calls that JCuda's runtime API gives no buffer's address. */
    private static long address(Call call, int index) {
        return call.isDriver() ? Pointers.address(call.optional(index)) : Pointers.deviceAddress(call.optional(index));
    }
}
