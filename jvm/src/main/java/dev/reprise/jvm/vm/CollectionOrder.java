package dev.reprise.jvm.vm;

import static dev.reprise.jvm.vm.Internals.UNSAFE;

import java.lang.reflect.Field;
import java.util.Set;

/** The salt from which each JVM picks the iteration order of {@code Set.of} and {@code Map.of}. */
public final class CollectionOrder {
    /** Compiled code of these classes may have the salt folded in; retransforming them discards it. */
    public static final Set<String> SALTED_CLASSES = Set.of(
            "java.util.ImmutableCollections$Set12",
            "java.util.ImmutableCollections$Set12$1",
            "java.util.ImmutableCollections$SetN$SetNIterator",
            "java.util.ImmutableCollections$MapN$MapNIterator");

    private static final Class<?> OWNER = Internals.jdkClass("java.util.ImmutableCollections");
    private static final Field SALT = Internals.field(OWNER, "SALT32L");

    private CollectionOrder() {}

    public static long salt() {
        return UNSAFE.getLong(UNSAFE.staticFieldBase(SALT), UNSAFE.staticFieldOffset(SALT));
    }

    /** No other thread may be running Java code: an iteration in progress would change its direction. */
    public static void setSalt(long salt) {
        Field reverse = Internals.field(OWNER, "REVERSE");
        UNSAFE.putLong(UNSAFE.staticFieldBase(SALT), UNSAFE.staticFieldOffset(SALT), salt);
        UNSAFE.putBoolean(UNSAFE.staticFieldBase(reverse), UNSAFE.staticFieldOffset(reverse), (salt & 1) == 0);
    }
}
