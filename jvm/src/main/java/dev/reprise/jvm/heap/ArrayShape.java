package dev.reprise.jvm.heap;

import dev.reprise.jvm.vm.Internals;
import java.lang.reflect.Array;
import org.jspecify.annotations.Nullable;

/** An array: its length, then its elements. */
final class ArrayShape implements Shape {
    private final Class<?> element;
    private final long base;
    private final int width;

    ArrayShape(Class<?> type) {
        element = type.getComponentType();
        width = Fields.width(element.descriptorString());
        base = Internals.arrayBase(type);
    }

    @Override
    public void writeHead(Object array, HeapWriter writer) {
        writer.out().writeCount(Array.getLength(array));
    }

    @Override
    public Object readHead(HeapReader reader) {
        return Array.newInstance(element, reader.in().readCount());
    }

    @Override
    public void writeBody(Object array, HeapWriter writer) {
        if (array instanceof Object[] references) {
            for (Object reference : references) {
                writer.write(reference);
            }
        } else {
            writer.writeMemory(array, base, bytes(array));
        }
    }

    @Override
    public void readBody(Object array, HeapReader reader) {
        if (array instanceof Object[] references) {
            for (int i = 0; i < references.length; i++) {
                references[i] = reader.read();
            }
        } else {
            reader.readMemory(array, base, bytes(array));
        }
    }

    @Override
    public @Nullable String edge(Object array, Object target) {
        if (array instanceof Object[] references) {
            for (int i = 0; i < references.length; i++) {
                if (references[i] == target) {
                    return "[" + i + "]";
                }
            }
        }
        return null;
    }

    private long bytes(Object array) {
        return (long) Array.getLength(array) * width;
    }
}
