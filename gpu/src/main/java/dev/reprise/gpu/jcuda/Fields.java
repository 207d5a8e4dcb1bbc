package dev.reprise.gpu.jcuda;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import org.jspecify.annotations.Nullable;

/** Reflection on JCuda's objects. A failure means a JCuda of another shape, so it is a {@link LinkageError}. */
public final class Fields {
    private Fields() {}

    public static @Nullable Class<?> ancestor(Class<?> type, String name) {
        Class<?> ancestor = type;
        while (ancestor != null && !ancestor.getName().equals(name)) {
            ancestor = ancestor.getSuperclass();
        }
        return ancestor;
    }

    /** A field that {@code type} has from the class named {@code owner}. */
    public static Field find(Class<?> type, String owner, String name) {
        Class<?> declaring = ancestor(type, owner);
        try {
            Field field = (declaring == null ? type : declaring).getDeclaredField(name);
            field.setAccessible(true);
            return field;
        } catch (NoSuchFieldException e) {
            throw unsupported(e);
        }
    }

    /** It takes an {@code Object}. */
    static MethodHandle getterOfLong(Field field) {
        try {
            return MethodHandles.lookup()
                    .unreflectGetter(field)
                    .asType(MethodType.methodType(long.class, Object.class));
        } catch (IllegalAccessException e) {
            throw unsupported(e);
        }
    }

    public static long getLong(Field field, Object holder) {
        try {
            return field.getLong(holder);
        } catch (IllegalAccessException e) {
            throw unsupported(e);
        }
    }

    public static @Nullable Object get(Field field, Object holder) {
        try {
            return field.get(holder);
        } catch (IllegalAccessException e) {
            throw unsupported(e);
        }
    }

    public static void set(Field field, Object holder, @Nullable Object value) {
        try {
            field.set(holder, value);
        } catch (IllegalAccessException e) {
            throw unsupported(e);
        }
    }

    public static Object create(Class<?> type) {
        try {
            return type.getConstructor().newInstance();
        } catch (ReflectiveOperationException e) {
            throw unsupported(e);
        }
    }

    /** What a method that was called by reflection threw, for the caller to throw. An error is thrown at once. */
    public static RuntimeException thrownBy(InvocationTargetException e) {
        if (e.getCause() instanceof Error error) {
            throw error;
        }
        return e.getCause() instanceof RuntimeException thrown ? thrown : new IllegalStateException(e);
    }

    static LinkageError unsupported(ReflectiveOperationException e) {
        return new LinkageError("Reprise does not support this version of JCuda: " + e, e);
    }

    /** A public field of one of JCuda's structs. */
    public static @Nullable Object read(Object struct, String name) {
        return get(member(struct, name), struct);
    }

    public static void write(Object struct, String name, @Nullable Object value) {
        set(member(struct, name), struct, value);
    }

    /** A new object of a class of the JCuda that {@code neighbour} belongs to. */
    public static Object create(Class<?> neighbour, String className) {
        return create(load(neighbour, className));
    }

    public static Class<?> load(Class<?> neighbour, String className) {
        try {
            return Class.forName(className, true, neighbour.getClassLoader());
        } catch (ClassNotFoundException e) {
            throw unsupported(e);
        }
    }

    private static Field member(Object struct, String name) {
        try {
            return struct.getClass().getField(name);
        } catch (NoSuchFieldException e) {
            throw unsupported(e);
        }
    }
}
