package dev.reprise.emulator.device;

import dev.reprise.emulator.base.Result;
import java.util.HashMap;
import java.util.Map;
import java.util.SplittableRandom;

/** Opaque handles. They differ in every process and are never reused, so a stale one is always caught. */
final class Handles {
    private final Map<Long, Object> live = new HashMap<>();
    private long next = 0x5000_0000_0000L + (new SplittableRandom().nextLong(1L << 36) << 4);

    long add(Object object) {
        next += 0x40;
        live.put(next, object);
        return next;
    }

    <T> T get(long handle, Class<T> type, Result otherwise) {
        Object object = live.get(handle);
        if (!type.isInstance(object)) {
            throw otherwise.at(handle, "is not the handle of a live " + type.getSimpleName());
        }
        return type.cast(object);
    }

    <T> T get(long handle, Class<T> type) {
        return get(handle, type, Result.INVALID_HANDLE);
    }

    void remove(long handle) {
        live.remove(handle);
    }

    void removeAllOf(Context context) {
        live.values().removeIf(object -> object instanceof Owned owned && owned.context() == context);
    }

    /** A resource that ends with its context. */
    interface Owned {
        Context context();
    }
}
