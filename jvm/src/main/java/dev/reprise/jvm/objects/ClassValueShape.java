package dev.reprise.jvm.objects;

import dev.reprise.jvm.heap.ClassShape;
import dev.reprise.jvm.heap.HeapReader;
import dev.reprise.jvm.heap.HeapWriter;
import dev.reprise.jvm.heap.InstanceShape;
import dev.reprise.jvm.heap.Members;
import dev.reprise.jvm.program.Program;
import dev.reprise.jvm.vm.Internals;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A {@link ClassValue}, with the values that it has left in classes. */
final class ClassValueShape extends InstanceShape {
    private static final long MAP = Internals.offset(Class.class, "classValueMap");

    private final Program program;

    ClassValueShape(Class<?> type, Program program) {
        super(type);
        this.program = program;
    }

    @Override
    public void writeBody(Object object, HeapWriter writer) {
        super.writeBody(object, writer);
        Map<Class<?>, @Nullable Object> values = values(object);
        // A class that cannot come back takes its value with it.
        values.keySet().removeIf(type -> !writer.isAlive(type));
        writer.out().writeCount(values.size());
        values.forEach((type, value) -> {
            writer.write(type);
            writer.write(value);
        });
    }

    @Override
    public void readBody(Object object, HeapReader reader) {
        super.readBody(object, reader);
        for (int left = reader.in().readCount(); left > 0; left--) {
            Object type = reader.read();
            Object value = reader.read();
            reader.afterFilling(() -> Members.call(
                    Members.method(ClassValue.class, "put", Class.class, Object.class), object, type, value));
        }
    }

    @Override
    public @Nullable String edge(Object object, Object target) {
        return values(object).values().stream().anyMatch(value -> value == target)
                ? "a ClassValue's value"
                : super.edge(object, target);
    }

    private Map<Class<?>, @Nullable Object> values(Object classValue) {
        Object key = Internals.get(classValue, ClassValue.class, "identity");
        Class<?> entryType = Internals.jdkClass("java.lang.ClassValue$Entry");
        Map<Class<?>, @Nullable Object> values = new LinkedHashMap<>();
        List<Class<?>> classes = new ArrayList<>(ClassShape.PRIMITIVES);
        classes.addAll(Arrays.asList(program.loadedClasses()));
        for (Class<?> type : classes) {
            if (Internals.UNSAFE.getReference(type, MAP) instanceof Map<?, ?> map) {
                synchronized (map) {
                    Object entry = map.get(key);
                    // An entry that is its own value is still being computed.
                    Object value = entryType.isInstance(entry) ? Internals.get(entry, entryType, "value") : entry;
                    if (value != entry) {
                        values.put(type, value);
                    }
                }
            }
        }
        return values;
    }
}
