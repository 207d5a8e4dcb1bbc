package dev.reprise.gpu.host;

import dev.reprise.gpu.CudaState;
import dev.reprise.replay.Current;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The program's own buffers that it has registered. They are saved with the heap. Guarded by the state's monitor. */
final class Registrations {
    record Registration(long context, long address, long bytes, int flags, Object buffer) {}

    private final TreeMap<Long, Registration> byAddress = new TreeMap<>();

    void add(Registration registration) {
        byAddress.put(registration.address, registration);
    }

    void remove(long address) {
        byAddress.remove(address);
    }

    void ended(long context) {
        byAddress.values().removeIf(registration -> registration.context == context);
    }

    boolean overlaps(long address, long bytes) {
        Map.Entry<Long, Registration> below = byAddress.lowerEntry(address + bytes);
        return below != null && below.getKey() + below.getValue().bytes > address;
    }

    /** For each, its numbers and then its buffer. */
    Object[] objects() {
        List<Object> objects = new ArrayList<>();
        for (Registration each : byAddress.values()) {
            objects.add(new long[] {each.context, each.address, each.bytes, each.flags});
            objects.add(each.buffer);
        }
        return objects.toArray();
    }

    /** The buffers are at their old addresses again. */
    void resume(CudaState state, Object[] objects) {
        for (int i = 0; i < objects.length; i += 2) {
            long[] numbers = (long[]) objects[i];
            Registration each = new Registration(numbers[0], numbers[1], numbers[2], (int) numbers[3], objects[i + 1]);
            try (Current current = state.enter(each.context)) {
                state.driver().memory().memHostRegister(each.address, each.bytes, each.flags);
            }
            add(each);
        }
    }
}
