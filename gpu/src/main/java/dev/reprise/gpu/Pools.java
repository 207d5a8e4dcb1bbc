package dev.reprise.gpu;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The program's memory pools. They stay empty, as the arena serves their allocations. Guarded by the state's monitor. */
final class Pools implements Part {
    static final int ON_DEVICE = 1;
    private static final int PINNED = 1;

    private final CudaState state;
    private final Map<Long, Integer> devices = new LinkedHashMap<>();

    Pools(CudaState state) {
        this.state = state;
    }

    @Override
    public String name() {
        return "pools";
    }

    void add(long pool, int device) {
        devices.put(pool, device);
    }

    boolean isOn(long pool, int device) {
        return devices.getOrDefault(pool, -1) == device;
    }

    @Override
    public void ended(long handle) {
        devices.remove(handle);
    }

    /** Each pool's handle and device. */
    @Override
    public @Nullable Object objects() {
        synchronized (state) {
            return devices.isEmpty()
                    ? null
                    : devices.entrySet().stream()
                            .map(pool -> new long[] {pool.getKey(), pool.getValue()})
                            .toArray(long[][]::new);
        }
    }

    @Override
    public void resume(Object objects) {
        for (long[] pool : (long[][]) objects) {
            state.handles.bind(pool[0], state.driver().memPoolCreate(PINNED, 0, ON_DEVICE, (int) pool[1]));
            add(pool[0], (int) pool[1]);
        }
    }
}
