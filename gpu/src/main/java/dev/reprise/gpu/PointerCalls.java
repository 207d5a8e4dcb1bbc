package dev.reprise.gpu;

import dev.reprise.gpu.host.HostMemory;
import dev.reprise.gpu.jcuda.Call;
import dev.reprise.gpu.jcuda.Fields;
import dev.reprise.gpu.jcuda.Pointers;
import dev.reprise.gpu.memory.Span;
import org.jspecify.annotations.Nullable;

/** Answers questions about addresses in the arena, of which the driver knows the mappings but not the allocations. */
final class PointerCalls {
    private static final int NOT_FOUND = 500;
    private static final int ATTRIBUTE_CONTEXT = 1;
    private static final int ATTRIBUTE_DEVICE = 9;
    private static final int ATTRIBUTE_RANGE_START = 11;
    private static final int ATTRIBUTE_RANGE_SIZE = 12;
    private static final int NO_DEVICE = -2;

    private PointerCalls() {}

    static void addressRange(CudaState state, Call call) {
        long address = Pointers.address(call.optional(2));
        if (contextAt(state, address) == 0) {
            call.proceed();
            return;
        }
        Span allocation = find(state, address);
        call.answer(allocation == null ? NOT_FOUND : MemoryCalls.SUCCESS);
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
            call.answer(MemoryCalls.INVALID_VALUE);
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

    static void runtimeAttributes(CudaState state, Call call) {
        long address = Pointers.address(call.optional(1));
        if (call.proceed() && contextAt(state, address) != 0 && find(state, address) == null) {
            Fields.write(call.argument(0), "type", 0);
            Fields.write(call.argument(0), "device", NO_DEVICE);
            Pointers.setAddress(Fields.read(call.argument(0), "devicePointer"), 0);
        }
    }

    private static void correct(CudaState state, Object result, int attribute, long address) {
        Span allocation = find(state, address);
        if (attribute == ATTRIBUTE_CONTEXT) {
            long context = contextAt(state, address);
            Pointers.setWord(result, allocation != null ? context : state.handles.stable(Pointers.word(result, 0)));
        } else if (attribute == ATTRIBUTE_DEVICE && !state.ordinals.isIdentity()) {
            Pointers.setInt(result, state.ordinals.swap((int) Pointers.word(result, 0)));
        } else if (allocation != null && attribute == ATTRIBUTE_RANGE_START) {
            Pointers.setWord(result, allocation.address());
        } else if (allocation != null && attribute == ATTRIBUTE_RANGE_SIZE) {
            Pointers.setWord(result, allocation.bytes());
        }
    }

    private static long contextAt(CudaState state, long address) {
        synchronized (state) {
            return HostMemory.isServed(address) ? state.host.contextAt(address) : MemoryCalls.contextAt(state, address);
        }
    }

    private static @Nullable Span find(CudaState state, long address) {
        synchronized (state) {
            return HostMemory.isServed(address) ? state.host.find(address) : MemoryCalls.find(state, address);
        }
    }
}
