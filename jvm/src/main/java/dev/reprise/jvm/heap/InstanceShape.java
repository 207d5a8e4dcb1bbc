package dev.reprise.jvm.heap;

import dev.reprise.jvm.vm.Internals;
import java.lang.reflect.Field;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** An object that is its fields. */
public class InstanceShape implements Shape {
    protected final Fields fields;
    private final Class<?> type;

    public InstanceShape(Class<?> type) {
        this(type, field -> true);
    }

    public InstanceShape(Class<?> type, Predicate<Field> saved) {
        this.type = type;
        fields = Fields.ofInstances(type, saved);
    }

    @Override
    public String layout() {
        return fields.layout();
    }

    @Override
    public Object readHead(HeapReader reader) {
        return Internals.allocate(type);
    }

    @Override
    public void writeBody(Object object, HeapWriter writer) {
        fields.write(object, writer);
    }

    @Override
    public void readBody(Object object, HeapReader reader) {
        fields.read(object, reader);
    }

    @Override
    public @Nullable String edge(Object object, Object target) {
        return fields.edge(object, target);
    }
}
