package dev.reprise.gpu.arrays;

import dev.reprise.cuda.ReferenceSetting;
import dev.reprise.cuda.TextureSpec;
import dev.reprise.gpu.CudaState;
import dev.reprise.gpu.Part;
import dev.reprise.seam.BufferRegion;
import dev.reprise.seam.Region;
import dev.reprise.seam.RegionSource;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Arrays, textures and surfaces. The monitor of the {@link CudaState} guards them. */
public final class ArrayState implements Part {
    /** What each context holds, if it has ever held anything. */
    final Map<Long, Holdings> contexts = new LinkedHashMap<>();

    /** By module, then by handle. */
    final Map<Long, Map<Long, ModuleReference>> modules = new LinkedHashMap<>();

    private final CudaState state;

    /** By their own handles and by those of their levels. */
    private final Map<Long, DeviceArray> arrays = new HashMap<>();

    private final Map<Long, ModuleReference> references = new HashMap<>();

    static final class Holdings {
        final Set<DeviceArray> arrays = new LinkedHashSet<>();

        /** Textures and surfaces share one series of values. */
        final SortedMap<Long, TextureObject> objects = new TreeMap<>();
    }

    public ArrayState(CudaState state) {
        this.state = state;
    }

    @Override
    public String name() {
        return "arrays";
    }

    @Override
    public void ended(long handle) {
        Holdings holdings = contexts.get(handle);
        if (holdings != null) {
            for (DeviceArray array : List.copyOf(holdings.arrays)) {
                remove(array);
            }
            contexts.remove(handle);
        }
        Map<Long, ModuleReference> owned = modules.remove(handle);
        if (owned != null) {
            for (long reference : owned.keySet()) {
                references.remove(reference);
                state.handles.remove(reference);
            }
        }
    }

    @Override
    public List<Region> capture() {
        if (arrays.isEmpty() && modules.isEmpty() && !hasObjects()) {
            return List.of();
        }
        List<Region> regions = ArrayContents.regions(state);
        regions.add(new BufferRegion(ArrayTable.REGION, ByteBuffer.wrap(ArrayTable.write(this))));
        return regions;
    }

    @Override
    public void restore(RegionSource source) {
        if (source.has(ArrayTable.REGION)) {
            ArrayTable.read(source.read(ArrayTable.REGION), this);
            new Rebuild(state).run();
            source.read(ArrayContents.regions(state));
        }
    }

    Holdings in(long context) {
        Holdings holdings = contexts.get(context);
        if (holdings == null) {
            holdings = new Holdings();
            contexts.put(context, holdings);
        }
        return holdings;
    }

    /** Finds a mipmapped array by a level too. */
    @Nullable
    DeviceArray array(long handle) {
        return arrays.get(handle);
    }

    void add(DeviceArray array) {
        in(array.context).arrays.add(array);
        arrays.put(array.handle, array);
        for (long level : array.levels) {
            arrays.put(level, array);
        }
    }

    void remove(DeviceArray array) {
        array.isDestroyed = true;
        in(array.context).arrays.remove(array);
        forget(array.handle);
        for (long level : array.levels) {
            forget(level);
        }
    }

    /** The spec has a stable handle. */
    void add(long context, long value, TextureSpec spec) {
        in(context).objects.put(value, new TextureObject(spec, spec.isOverMemory() ? null : array(spec.source())));
    }

    @Nullable
    ModuleReference reference(long handle) {
        return references.get(handle);
    }

    /** Keeps the one that it has, if the program looks a name up again. */
    void add(long module, ModuleReference reference) {
        if (references.putIfAbsent(reference.handle, reference) == null) {
            modules.putIfAbsent(module, new LinkedHashMap<>());
            Objects.requireNonNull(modules.get(module)).put(reference.handle, reference);
        }
    }

    /** The first argument of a setting that binds an array is a stable handle. */
    void change(ModuleReference reference, ReferenceSetting setting, long[] arguments) {
        reference.add(
                new ModuleReference.Change(setting, arguments, setting.bindsArray() ? array(arguments[0]) : null));
    }

    private void forget(long handle) {
        if (arrays.remove(handle) != null) {
            state.ended(handle);
            state.handles.remove(handle);
        }
    }

    private boolean hasObjects() {
        for (Holdings holdings : contexts.values()) {
            if (!holdings.objects.isEmpty()) {
                return true;
            }
        }
        return false;
    }
}
