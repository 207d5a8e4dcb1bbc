package dev.reprise.gpu.arrays;

import dev.reprise.cuda.DriverException;
import dev.reprise.cuda.ReferenceSetting;
import dev.reprise.gpu.CudaState;
import dev.reprise.gpu.jcuda.Call;
import dev.reprise.gpu.jcuda.Fields;
import dev.reprise.gpu.jcuda.Pointers;
import java.nio.LongBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Follows the calls that look up and set a module's texture and surface references. */
final class ReferenceCalls {
    private ReferenceCalls() {}

    static void lookUp(CudaState state, Call call) {
        long handle = call.create();
        synchronized (state) {
            if (handle != 0 && ArrayCalls.isKnown(state, call, call.handleAt(1))) {
                boolean isSurface = call.name().contains("Surf");
                state.arrays.add(call.handleAt(1), new ModuleReference(handle, (String) call.argument(2), isSurface));
            }
        }
    }

    /** Holds the monitor throughout, so that settings are kept in the order in which the driver saw them. */
    static void set(CudaState state, Call call) {
        ReferenceSetting setting = Objects.requireNonNull(ReferenceSetting.of(call.name()));
        int at = setting == ReferenceSetting.ADDRESS ? 1 : 0;
        synchronized (state) {
            ModuleReference reference = state.arrays.reference(call.handleAt(at));
            if (!call.proceed() || reference == null) {
                return;
            }
            try {
                if (setting == ReferenceSetting.ADDRESS) {
                    // The format may have come with the binding that this one replaces.
                    long[] format = state.driver().arrays().texRefGetFormat(state.handles.real(reference.handle));
                    state.arrays.change(reference, ReferenceSetting.FORMAT, format);
                }
                state.arrays.change(reference, setting, argumentsAfter(call, at));
            } catch (DriverException e) {
                ArrayCalls.unreadable(state, call, state.contextOf(call), e);
            }
        }
    }

    private static long[] argumentsAfter(Call call, int reference) {
        LongBuffer words = LongBuffer.allocate(8);
        for (int i = reference + 1; i < call.arity(); i++) {
            Object argument = call.argument(i);
            if (argument instanceof float[] color) {
                for (float channel : color) {
                    words.put(word(channel));
                }
            } else if (Fields.ancestor(argument.getClass(), "jcuda.driver.CUDA_ARRAY_DESCRIPTOR") != null) {
                for (String field : List.of("Width", "Height", "Format", "NumChannels")) {
                    words.put(word(Fields.read(argument, field)));
                }
            } else {
                words.put(word(argument));
            }
        }
        return Arrays.copyOf(words.array(), words.position());
    }

    private static long word(@Nullable Object value) {
        if (value instanceof Float real) {
            return Float.floatToRawIntBits(real);
        }
        return value instanceof Number whole ? whole.longValue() : Pointers.address(value);
    }
}
