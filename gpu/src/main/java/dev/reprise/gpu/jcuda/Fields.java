package dev.reprise.gpu.jcuda;

import java.lang.reflect.Field;
import org.jspecify.annotations.Nullable;

/** Reflection on JCuda's objects. A failure means a JCuda of another shape, so it is a {@link LinkageError}. */
final class Fields {
    private Fields() {}

    static @Nullable Class<?> ancestor(Class<?> type, String name) {
        Class<?> ancestor = type;
        while (ancestor != null && !ancestor.getName().equals(name)) {
            ancestor = ancestor.getSuperclass();
        }
        return ancestor;
    }

    /** A field that {@code type} has from the class named {@code owner}. */
    static Field find(Class<?> type, String owner, String name) {
        Class<?> declaring = ancestor(type, owner);
        try {
            Field field = (declaring == null ? type : declaring).getDeclaredField(name);
            field.setAccessible(true);
            return field;
        } catch (NoSuchFieldException e) {
            throw unsupported(e);
        }
    }

    static long getLong(Field field, Object holder) {
        try {
            return field.getLong(holder);
        } catch (IllegalAccessException e) {
            throw unsupported(e);
        }
    }

    static @Nullable Object get(Field field, Object holder) {
        try {
            return field.get(holder);
        } catch (IllegalAccessException e) {
            throw unsupported(e);
        }
    }

    static void set(Field field, Object holder, @Nullable Object value) {
        try {
            field.set(holder, value);
        } catch (IllegalAccessException e) {
            throw unsupported(e);
        }
    }

    static Object create(Class<?> type) {
        try {
            return type.getConstructor().newInstance();
        } catch (ReflectiveOperationException e) {
            throw unsupported(e);
        }
    }

    private static LinkageError unsupported(ReflectiveOperationException e) {
        return new LinkageError("Reprise does not support this version of JCuda: " + e, e);
    }
}
