package dev.reprise.jvm.heap;

import static dev.reprise.jvm.vm.Internals.UNSAFE;

import dev.reprise.jvm.stream.Input;
import dev.reprise.jvm.stream.Output;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Copies some fields of an object, or some statics of a class, to and from a stream. */
public final class Fields {
    private static final int REFERENCE = 0;

    private final List<Field> fields;
    private final long[] offsets;
    private final int[] widths;

    private Fields(List<Field> fields) {
        this.fields = fields;
        offsets = new long[fields.size()];
        widths = new int[fields.size()];
        for (int i = 0; i < offsets.length; i++) {
            Field field = fields.get(i);
            offsets[i] = isStatic(field) ? UNSAFE.staticFieldOffset(field) : UNSAFE.objectFieldOffset(field);
            widths[i] = field.getType().isPrimitive() ? width(field.getType()) : REFERENCE;
        }
    }

    /** The class's own fields first, then each superclass's. */
    public static Fields ofInstances(Class<?> type, Predicate<Field> wanted) {
        List<Field> fields = new ArrayList<>();
        for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
            fields.addAll(declared(owner, false, wanted));
        }
        return new Fields(fields);
    }

    /** These fields live in the {@code Class} object. */
    public static Fields ofStatics(Class<?> type, Predicate<Field> wanted) {
        return new Fields(declared(type, true, wanted));
    }

    /** In order of name, since reflection promises none. */
    static List<Field> declared(Class<?> owner, boolean statics, Predicate<Field> wanted) {
        TreeMap<String, Field> fields = new TreeMap<>();
        for (Field field : owner.getDeclaredFields()) {
            if (isStatic(field) == statics && wanted.test(field)) {
                // Obfuscators give fields of different types one name.
                fields.put(field.getName() + " " + field.getType().getName(), field);
            }
        }
        return new ArrayList<>(fields.values());
    }

    static int width(Class<?> primitive) {
        if (primitive == long.class || primitive == double.class) {
            return Long.BYTES;
        } else if (primitive == int.class || primitive == float.class) {
            return Integer.BYTES;
        }
        return primitive == short.class || primitive == char.class ? Short.BYTES : Byte.BYTES;
    }

    public String layout() {
        StringBuilder layout = new StringBuilder();
        for (int i = 0; i < widths.length; i++) {
            layout.append(fields.get(i).getName()).append(':').append(widths[i]).append(' ');
        }
        return layout.toString();
    }

    public void write(Object object, HeapWriter writer) {
        Output out = writer.out();
        for (int i = 0; i < offsets.length; i++) {
            long offset = offsets[i];
            switch (widths[i]) {
                case REFERENCE -> writer.write(UNSAFE.getReference(object, offset));
                case Byte.BYTES -> out.writeByte(UNSAFE.getByte(object, offset));
                case Short.BYTES -> out.writeShort(UNSAFE.getShort(object, offset));
                case Integer.BYTES -> out.writeInt(UNSAFE.getInt(object, offset));
                default -> out.writeLong(UNSAFE.getLong(object, offset));
            }
        }
    }

    public void read(Object object, HeapReader reader) {
        Input in = reader.in();
        for (int i = 0; i < offsets.length; i++) {
            long offset = offsets[i];
            switch (widths[i]) {
                case REFERENCE -> UNSAFE.putReference(object, offset, reader.read());
                case Byte.BYTES -> UNSAFE.putByte(object, offset, in.readByte());
                case Short.BYTES -> UNSAFE.putShort(object, offset, in.readShort());
                case Integer.BYTES -> UNSAFE.putInt(object, offset, in.readInt());
                default -> UNSAFE.putLong(object, offset, in.readLong());
            }
        }
    }

    /** The value of the reference field with this name; null also if there is no such field. */
    public @Nullable Object get(Object object, String name) {
        for (int i = 0; i < offsets.length; i++) {
            if (widths[i] == REFERENCE && fields.get(i).getName().equals(name)) {
                return UNSAFE.getReference(object, offsets[i]);
            }
        }
        return null;
    }

    public List<Object> references(Object object) {
        List<Object> found = new ArrayList<>();
        for (int i = 0; i < offsets.length; i++) {
            Object value = widths[i] == REFERENCE ? UNSAFE.getReference(object, offsets[i]) : null;
            if (value != null) {
                found.add(value);
            }
        }
        return found;
    }

    public @Nullable String edge(Object object, Object target) {
        for (int i = 0; i < offsets.length; i++) {
            if (widths[i] == REFERENCE && UNSAFE.getReference(object, offsets[i]) == target) {
                return Paths.shortName(fields.get(i).getDeclaringClass()) + "."
                        + fields.get(i).getName();
            }
        }
        return null;
    }

    private static boolean isStatic(Field field) {
        return Modifier.isStatic(field.getModifiers());
    }
}
