package dev.reprise.jvm.vm;

import dev.reprise.seam.RepriseException;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Field;
import java.nio.Buffer;
import java.util.Objects;
import jdk.internal.misc.Unsafe;
import org.jspecify.annotations.Nullable;

/** Access to any field, without opening the JDK's packages to the program. */
public final class Internals {
    public static final Unsafe UNSAFE = Unsafe.getUnsafe();

    /** Where the elements of a primitive array begin. The constants for it change their type between JDKs. */
    public static final long ARRAY_BASE = arrayBase(byte[].class);

    private static final long BUFFER_ADDRESS = offset(Buffer.class, "address");

    private Internals() {}

    /** A lookup that may reach anything. */
    public static MethodHandles.Lookup lookup() {
        return (MethodHandles.Lookup) Objects.requireNonNull(getStatic(MethodHandles.Lookup.class, "IMPL_LOOKUP"));
    }

    public static long arrayBase(Class<?> arrayType) {
        try {
            return ((Number) Unsafe.class
                            .getMethod("arrayBaseOffset", Class.class)
                            .invoke(UNSAFE, arrayType))
                    .longValue();
        } catch (ReflectiveOperationException e) {
            throw unsupported(e);
        }
    }

    public static long offset(Class<?> owner, String field) {
        return UNSAFE.objectFieldOffset(owner, field);
    }

    public static @Nullable Object get(Object object, Class<?> owner, String field) {
        return UNSAFE.getReference(object, offset(owner, field));
    }

    public static @Nullable Object getStatic(Class<?> owner, String field) {
        UNSAFE.ensureClassInitialized(owner);
        return getStatic(field(owner, field));
    }

    public static @Nullable Object getStatic(Field field) {
        return UNSAFE.getReference(UNSAFE.staticFieldBase(field), UNSAFE.staticFieldOffset(field));
    }

    public static Field field(Class<?> owner, String name) {
        try {
            return owner.getDeclaredField(name);
        } catch (NoSuchFieldException e) {
            throw unsupported(e);
        }
    }

    /** A class of the JDK that source code cannot name. */
    public static Class<?> jdkClass(String name) {
        try {
            return Class.forName(name, false, null);
        } catch (ClassNotFoundException e) {
            throw unsupported(e);
        }
    }

    /** False also while the initialiser runs, and if it failed. */
    public static boolean isInitialised(Class<?> type) {
        return !UNSAFE.shouldBeInitialized(type);
    }

    /** An object of all zeros, on which no constructor has run. */
    public static Object allocate(Class<?> type) {
        try {
            return UNSAFE.allocateInstance(type);
        } catch (InstantiationException e) {
            throw new IllegalArgumentException(e);
        }
    }

    public static long address(Buffer buffer) {
        return UNSAFE.getLong(buffer, BUFFER_ADDRESS);
    }

    public static void setAddress(Buffer buffer, long address) {
        UNSAFE.putLong(buffer, BUFFER_ADDRESS, address);
    }

    public static RepriseException unsupported(Throwable cause) {
        return new RepriseException(
                "This JDK (" + Runtime.version() + ") is not built as Reprise expects: " + cause
                        + ". Use a HotSpot JDK 17, 21 or 25.",
                cause);
    }
}
