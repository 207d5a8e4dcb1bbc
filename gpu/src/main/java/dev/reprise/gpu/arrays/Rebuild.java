package dev.reprise.gpu.arrays;

import dev.reprise.cuda.ArrayDriver;
import dev.reprise.cuda.DriverException;
import dev.reprise.gpu.CudaState;
import dev.reprise.replay.Current;
import dev.reprise.replay.Handles;
import dev.reprise.seam.RepriseException;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Makes the listed arrays, objects and references in a restored process. It runs before any kernel and any copy to an
 * array, as the driver takes texture values of its own for some of those.
 */
final class Rebuild {
    private static final int OUT_OF_MEMORY = 2;
    private static final long MIB = 1 << 20;

    private final CudaState state;
    private final ArrayDriver driver;
    private final Handles handles;

    Rebuild(CudaState state) {
        this.state = state;
        this.driver = state.driver().arrays();
        this.handles = state.handles;
    }

    void run() {
        for (Map.Entry<Long, ArrayState.Holdings> context : state.arrays.contexts.entrySet()) {
            try (Current current = state.enter(context.getKey())) {
                createArrays(context.getValue().arrays);
            }
        }
        for (Map.Entry<Long, ArrayState.Holdings> context : state.arrays.contexts.entrySet()) {
            try (Current current = state.enter(context.getKey())) {
                TextureValues.create(state.driver(), handles, context.getValue().objects);
            }
        }
        for (Map.Entry<Long, Map<Long, ModuleReference>> module : state.arrays.modules.entrySet()) {
            long context =
                    Objects.requireNonNull(state.log.resource(module.getKey())).owner();
            try (Current current = state.enter(context)) {
                for (ModuleReference reference : module.getValue().values()) {
                    setUp(handles.real(module.getKey()), reference);
                }
            }
        }
    }

    private void createArrays(Set<DeviceArray> arrays) {
        long free = state.driver().memGetFree();
        for (DeviceArray array : arrays) {
            try {
                create(array);
            } catch (DriverException e) {
                if (e.code() != OUT_OF_MEMORY) {
                    throw e;
                }
                throw new RepriseException(
                        "The program's CUDA arrays need at least " + bytesOf(arrays) / MIB + " MiB on GPU "
                                + state.deviceOf(array.context) + ", which has " + free / MIB
                                + " MiB left for them. Free memory on"
                                + " that GPU, or choose another with CUDA_VISIBLE_DEVICES.",
                        e);
            }
        }
    }

    private void create(DeviceArray array) {
        if (!array.isMipmapped()) {
            handles.bind(array.handle, driver.arrayCreate(array.shape));
            return;
        }
        long mipmap = driver.mipmappedArrayCreate(array.shape, array.levels.length);
        handles.bind(array.handle, mipmap);
        long[] levels = driver.mipmappedArrayGetLevels(mipmap);
        for (int i = 0; i < array.levels.length; i++) {
            handles.bind(array.levels[i], levels[i]);
        }
    }

    private void setUp(long module, ModuleReference reference) {
        long real = driver.moduleGetReference(module, reference.name, reference.isSurface);
        handles.bind(reference.handle, real);
        for (ModuleReference.Change change : reference.changes()) {
            long[] arguments = change.arguments().clone();
            if (change.setting().bindsArray()) {
                arguments[0] = handles.real(arguments[0]);
            }
            driver.referenceSet(real, change.setting(), arguments);
        }
    }

    private static long bytesOf(Set<DeviceArray> arrays) {
        long bytes = 0;
        for (DeviceArray array : arrays) {
            for (int i = 0; i < array.levels.length; i++) {
                bytes += array.shape.level(i).bytes();
            }
        }
        return bytes;
    }
}
