package dev.reprise.jvm.heap;

import dev.reprise.jvm.vm.Internals;
import java.lang.reflect.Array;
import java.util.IdentityHashMap;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A thread's map of thread-local values. It keeps those whose key the program reaches, and so none of the JDK's own. */
public final class ThreadLocalsShape implements Shape {
    static final Class<?> MAP = Internals.jdkClass("java.lang.ThreadLocal$ThreadLocalMap");

    private static final Class<?> ENTRY = Internals.jdkClass(MAP.getName() + "$Entry");
    private static final int FIRST_CAPACITY = 16;

    ThreadLocalsShape() {}

    /** Gives a running thread a restored map, to which the values that it has now are added. */
    public static void install(Thread thread, String field, @Nullable Object restored) {
        if (restored != null) {
            Object current = Internals.get(thread, Thread.class, field);
            if (current != null) {
                entries(current).forEach((key, value) -> set(restored, key, value));
            }
            Internals.UNSAFE.putReference(thread, Internals.offset(Thread.class, field), restored);
        }
    }

    @Override
    public Object readHead(HeapReader reader) {
        Object map = Internals.allocate(MAP);
        Internals.UNSAFE.putReference(map, Internals.offset(MAP, "table"), Array.newInstance(ENTRY, FIRST_CAPACITY));
        Internals.UNSAFE.putInt(map, Internals.offset(MAP, "threshold"), FIRST_CAPACITY * 2 / 3);
        return map;
    }

    @Override
    public void writeBody(Object map, HeapWriter writer) {
        entries(map)
                .forEach((key, value) -> writer.whenReached(key, map, () -> {
                    writer.write(key);
                    writer.write(value);
                }));
    }

    @Override
    public void readAddendum(Object map, HeapReader reader) {
        set(map, Objects.requireNonNull(reader.read()), reader.read());
    }

    @Override
    public @Nullable String edge(Object map, Object target) {
        return entries(map).containsValue(target) ? "a ThreadLocal's value" : null;
    }

    private static IdentityHashMap<Object, @Nullable Object> entries(Object map) {
        IdentityHashMap<Object, @Nullable Object> entries = new IdentityHashMap<>();
        for (Object entry : (Object[]) Objects.requireNonNull(Internals.get(map, MAP, "table"))) {
            Object key = entry == null ? null : ReferenceShape.referent(entry);
            if (key != null) {
                entries.put(key, Internals.get(entry, ENTRY, "value"));
            }
        }
        return entries;
    }

    private static void set(Object map, Object key, @Nullable Object value) {
        Members.call(Members.method(MAP, "set", ThreadLocal.class, Object.class), map, key, value);
    }
}
