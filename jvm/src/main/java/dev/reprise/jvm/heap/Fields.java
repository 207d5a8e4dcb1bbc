package dev.reprise.jvm.heap;

import static dev.reprise.jvm.vm.Internals.UNSAFE;

import dev.reprise.jvm.heap.DeclaredFields.Place;
import dev.reprise.jvm.stream.Input;
import dev.reprise.jvm.stream.Output;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongPredicate;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Copies some fields of an object, or some statics of a class, to and from a stream. */
public final class Fields {
    private static final int REFERENCE = 0;

    private final List<Place> fields;
    private final long[] offsets;
    private final int[] widths;

    private Fields(List<Place> fields) {
        this.fields = fields;
        offsets = new long[fields.size()];
        widths = new int[fields.size()];
        for (int i = 0; i < offsets.length; i++) {
            offsets[i] = fields.get(i).offset();
            widths[i] = width(fields.get(i).descriptor());
        }
    }

    /** The class's own fields first, then each superclass's. */
    public static Fields ofInstances(Class<?> type, Predicate<Field> wanted) {
        List<Place> fields = new ArrayList<>();
        for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
            fields.addAll(DeclaredFields.of(owner, false, wanted));
        }
        return new Fields(fields);
    }

    /** These fields live in the {@code Class} object. */
    public static Fields ofStatics(Class<?> type, Predicate<Field> wanted) {
        return new Fields(DeclaredFields.of(type, true, wanted));
    }

    static int width(String descriptor) {
        return switch (descriptor.charAt(0)) {
            case 'J', 'D' -> Long.BYTES;
            case 'I', 'F' -> Integer.BYTES;
            case 'S', 'C' -> Short.BYTES;
            case 'B', 'Z' -> Byte.BYTES;
            default -> REFERENCE;
        };
    }

    public String layout() {
        StringBuilder layout = new StringBuilder();
        for (int i = 0; i < widths.length; i++) {
            layout.append(fields.get(i).name()).append(':').append(widths[i]).append(' ');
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
            if (widths[i] == REFERENCE && fields.get(i).name().equals(name)) {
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

    /** The first {@code long} field whose value is wanted. */
    @Nullable
    String longField(Object object, LongPredicate wanted) {
        for (int i = 0; i < offsets.length; i++) {
            if (fields.get(i).descriptor().equals("J") && wanted.test(UNSAFE.getLong(object, offsets[i]))) {
                return label(i);
            }
        }
        return null;
    }

    private String label(int index) {
        return Paths.shortName(fields.get(index).owner()) + "."
                + fields.get(index).name();
    }

    public @Nullable String edge(Object object, Object target) {
        for (int i = 0; i < offsets.length; i++) {
            if (widths[i] == REFERENCE && UNSAFE.getReference(object, offsets[i]) == target) {
                return label(i);
            }
        }
        return null;
    }
}
