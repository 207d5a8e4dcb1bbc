package dev.reprise.gpu.arrays;

import dev.reprise.cuda.ArrayShape;
import dev.reprise.cuda.DriverException;
import dev.reprise.cuda.TextureSpec;
import dev.reprise.gpu.CudaState;
import dev.reprise.gpu.jcuda.Call;
import dev.reprise.gpu.jcuda.Fields;
import java.util.Map;
import java.util.Objects;

/**
 * Follows the calls of both APIs that make and destroy arrays, textures and surfaces. It asks the driver what each has
 * made, which is not always what the program asked for: JCuda's {@code cudaMallocMipmappedArray} passes its flags as the
 * number of levels.
 */
final class ArrayCalls {
    private ArrayCalls() {}

    static void createArray(CudaState state, Call call) {
        long handle = call.create();
        if (handle != 0) {
            add(state, call, handle, new long[] {state.handles.real(handle)});
        }
    }

    static void createMipmap(CudaState state, Call call) {
        long handle = call.create();
        if (handle != 0) {
            add(state, call, handle, state.driver().arrays().mipmappedArrayGetLevels(state.handles.real(handle)));
        }
    }

    /** For a call that gives a level or a plane of an array. */
    static void getPart(CudaState state, Call call) {
        long unused = call.create();
    }

    static void destroyArray(CudaState state, Call call) {
        synchronized (state) {
            DeviceArray array = state.arrays.array(call.handleAt(0));
            // Destroying a level succeeds, and does nothing.
            if (call.proceed() && array != null && array.handle == call.handleAt(0)) {
                state.arrays.remove(array);
            }
        }
    }

    static void createObject(CudaState state, Call call) {
        if (!call.proceed()) {
            return;
        }
        long value = call.handleAt(0);
        long context = state.contextOf(call);
        boolean isSurface = call.arity() == 2;
        try {
            TextureSpec spec =
                    state.driver().arrays().objectGetSpec(value, isSurface, !isSurface && call.optional(3) != null);
            if (!isSurface) {
                spec.setBorderColor((float[]) Objects.requireNonNull(Fields.read(call.argument(2), "borderColor")));
            }
            synchronized (state) {
                if (isKnown(state, call, context)) {
                    state.arrays.add(
                            context,
                            value,
                            spec.isOverMemory() ? spec : spec.withSource(state.handles.stable(spec.source())));
                }
            }
        } catch (DriverException e) {
            unreadable(state, call, context, e);
        }
    }

    static void destroyObject(CudaState state, Call call) {
        synchronized (state) {
            ArrayState.Holdings holdings = call.proceed() ? state.arrays.contexts.get(state.contextOf(call)) : null;
            if (holdings != null) {
                Map<Long, TextureObject> objects = holdings.objects;
                long value = call.handleAt(0);
                TextureObject object = objects.get(value);
                // Any value is accepted, but one that now belongs to the other kind of object is left alone.
                if (object != null && object.spec().isSurface() == call.name().contains("Surf")) {
                    objects.remove(value);
                }
            }
        }
    }

    /** The driver does not say what a call of the program has done, as when a kernel has just failed. */
    static void unreadable(CudaState state, Call call, long owner, DriverException e) {
        String reason = "Reprise cannot tell what " + call.name() + " did, because " + e.getMessage()
                + ". Restore an earlier snapshot.";
        state.obstacles.add(owner, reason, reason);
    }

    private static void add(CudaState state, Call call, long handle, long[] realLevels) {
        long context = state.contextOf(call);
        try {
            // Without a level there is nothing to describe, and the shape is one that is refused.
            ArrayShape shape = realLevels.length == 0
                    ? new ArrayShape(0, 0, 0, 0, 0, 0)
                    : state.driver().arrays().arrayGetDescriptor(realLevels[0]);
            synchronized (state) {
                if (isKnown(state, call, context)) {
                    long[] levels = new long[realLevels.length];
                    for (int i = 0; i < levels.length; i++) {
                        levels[i] = state.handles.stable(realLevels[i]);
                    }
                    state.arrays.add(new DeviceArray(handle, context, shape, levels));
                    if (!shape.ownsMemory() || shape.blockBytes() == 0) {
                        String reason = "The program holds a sparse, deferred-mapping or YUV array from " + call.name()
                                + ", which Reprise cannot save. Destroy it before a checkpoint, or use an ordinary array.";
                        state.obstacles.add(handle, reason, reason);
                    }
                }
            }
        } catch (DriverException e) {
            unreadable(state, call, context, e);
        }
    }

    /** Whether the log holds a context or module. If not, checkpoints are refused. */
    static boolean isKnown(CudaState state, Call call, long owner) {
        boolean known = state.log.resource(owner) != null;
        if (!known) {
            state.obstacles.add("The program called " + call.name() + " in a context or module that Reprise did not"
                    + " see being created. Create them all with JCuda.");
        }
        return known;
    }
}
