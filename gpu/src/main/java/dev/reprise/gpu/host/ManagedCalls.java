package dev.reprise.gpu.host;

import dev.reprise.gpu.CudaState;
import dev.reprise.gpu.jcuda.Call;
import dev.reprise.gpu.jcuda.Pointers;
import dev.reprise.gpu.memory.Span;
import org.jspecify.annotations.Nullable;

/** The calls on managed memory. The driver knows its blocks, but not the allocations in them. */
final class ManagedCalls {
    private static final int ATTACH_SINGLE = 4;
    private static final long LEGACY_STREAM = 1;

    private ManagedCalls() {}

    static void allocate(CudaState state, Call call) {
        state.host.managed().allocate(call);
    }

    static void advise(CudaState state, Call call) {
        long address = Pointers.deviceAddress(call.optional(0));
        if (!proceedWithin(state, call, address) || !Areas.MANAGED.holds(address)) {
            return;
        }
        int device = call.isDriver() ? call.deviceAt(3) : call.intAt(3);
        synchronized (state) {
            Span allocation = find(state, address);
            if (allocation != null) {
                state.host
                        .managed()
                        .advice
                        .add(allocation.address(), new Advice.Given(address, call.longAt(1), call.intAt(2), device));
            }
        }
    }

    static void prefetch(CudaState state, Call call) {
        boolean unused = proceedWithin(state, call, Pointers.deviceAddress(call.optional(0)));
    }

    /** It only checks the arguments: with concurrent managed access, host and devices may all use any managed memory. */
    static void attach(CudaState state, Call call) {
        long address = Pointers.deviceAddress(call.optional(1));
        if (!Areas.MANAGED.holds(address)) {
            call.proceed();
            return;
        }
        Span allocation = find(state, address);
        long stream = call.handleAt(0);
        long bytes = call.longAt(2);
        int flags = call.intAt(3);
        boolean isValid = allocation != null
                && allocation.address() == address
                && (bytes == 0 || bytes == allocation.bytes())
                && (flags == Managed.ATTACH_GLOBAL
                        || flags == Managed.ATTACH_HOST
                        || (flags == ATTACH_SINGLE && stream != 0 && stream != LEGACY_STREAM));
        call.answer(isValid ? 0 : Served.INVALID_VALUE);
    }

    /** Proceeds with a call that takes an address and a size, unless those leave their allocation. */
    private static boolean proceedWithin(CudaState state, Call call, long address) {
        Span allocation = find(state, address);
        if (Areas.MANAGED.holds(address) && (allocation == null || call.longAt(1) > allocation.end() - address)) {
            call.answer(Served.INVALID_VALUE);
            return false;
        }
        return call.proceed();
    }

    private static @Nullable Span find(CudaState state, long address) {
        synchronized (state) {
            return state.host.find(address);
        }
    }
}
