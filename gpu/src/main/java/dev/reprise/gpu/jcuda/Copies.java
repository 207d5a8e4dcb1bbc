package dev.reprise.gpu.jcuda;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Copies a call's arguments, as programs reuse and overwrite theirs. The copies are of JCuda's own classes. */
public final class Copies {
    private static final String JIT_OPTIONS = "jcuda.driver.JITOptions";

    /** The {@code CUjit_option}s that only report: wall time and the two logs. */
    private static final int FIRST_REPORT = 2;

    private static final int LAST_REPORT = 6;

    private Copies() {}

    /** Of a pointer only the address is kept, and of {@code JITOptions} only the inputs. */
    static @Nullable Object of(Class<?> type, @Nullable Object original) {
        if (original == null || type.isPrimitive() || type == String.class) {
            return original;
        }
        if (type.isArray()) {
            Object copy = Array.newInstance(type.getComponentType(), Array.getLength(original));
            System.arraycopy(original, 0, copy, 0, Array.getLength(copy));
            return copy;
        }
        Object copy = Fields.create(type);
        if (NativeObjects.isOne(type)) {
            NativeObjects.set(
                    copy,
                    Pointers.isPointer(original) ? Pointers.deviceAddress(original) : NativeObjects.get(original));
        } else if (type.getName().equals(JIT_OPTIONS)) {
            copyInputs(original, copy);
        } else {
            for (Field field : type.getFields()) {
                if (!Modifier.isStatic(field.getModifiers())) {
                    Fields.set(field, copy, of(field.getType(), Fields.get(field, original)));
                }
            }
        }
        return copy;
    }

    /** A pointer to a copy of the first bytes of host memory that a call has just read, and a zero to end PTX. */
    public static Object contents(Object pointer, int length) {
        byte[] inArray = Pointers.arrayBytes(pointer);
        byte[] bytes = new byte[length + 1];
        if (inArray != null) {
            System.arraycopy(inArray, 0, bytes, 0, Math.min(length, inArray.length));
        } else if (Pointers.element(pointer, 0) != null) {
            for (int i = 0; i < length; i++) {
                bytes[i] = (byte) (Pointers.word(pointer, i / Long.BYTES) >> (i % Long.BYTES * Byte.SIZE));
            }
        } else if (length > 0) {
            new com.sun.jna.Pointer(Pointers.address(pointer)).read(0, bytes, 0, length);
        }
        return pointerTo(pointer.getClass(), bytes);
    }

    /** {@code Pointer.to(bytes)}, of the JCuda that {@code neighbour} belongs to. */
    public static Object pointerTo(Class<?> neighbour, byte[] bytes) {
        try {
            return Fields.load(neighbour, "jcuda.Pointer")
                    .getMethod("to", byte[].class)
                    .invoke(null, (Object) bytes);
        } catch (ReflectiveOperationException e) {
            throw Fields.unsupported(e);
        }
    }

    @SuppressWarnings("unchecked") // The field's declared type.
    private static void copyInputs(Object options, Object copy) {
        Map<Integer, Object> map =
                (Map<Integer, Object>) Fields.get(Fields.find(copy.getClass(), JIT_OPTIONS, "map"), copy);
        for (Map.Entry<Integer, Integer> option : JitOptions.of(options).entrySet()) {
            if (map != null && (option.getKey() < FIRST_REPORT || option.getKey() > LAST_REPORT)) {
                map.put(option.getKey(), option.getValue());
            }
        }
    }
}
