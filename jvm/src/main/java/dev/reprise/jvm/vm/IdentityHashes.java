package dev.reprise.jvm.vm;

import static dev.reprise.jvm.vm.Internals.UNSAFE;

import java.util.List;

/** Gives objects chosen identity hashes, by writing to their mark words. */
public final class IdentityHashes {
    private static final long MARK_WORD = 0;
    private static final long HASH_MASK = Integer.MAX_VALUE;
    private static final long LOCK_MASK = 7;
    private static final long UNLOCKED = 1;
    private static final int UNKNOWN = -1;

    /** The hash's place in the mark word differs between JDKs and their flags. */
    private static final int SHIFT = findShift();

    private IdentityHashes() {}

    public static boolean canInstall() {
        return install(new Object(), 0x2A5A_5A5B);
    }

    /** Returns whether the object now has this hash. One that it has already is never overwritten. */
    public static boolean install(Object object, int hash) {
        return installIfAbsent(object, hash) || System.identityHashCode(object) == hash;
    }

    /** Returns false if the object has a hash already, or is locked. */
    public static boolean installIfAbsent(Object object, int hash) {
        while (SHIFT != UNKNOWN) {
            long mark = UNSAFE.getLongVolatile(object, MARK_WORD);
            if ((mark & (LOCK_MASK | (HASH_MASK << SHIFT))) != UNLOCKED) {
                break;
            }
            if (UNSAFE.compareAndSetLong(object, MARK_WORD, mark, mark | ((long) hash << SHIFT))) {
                return true;
            }
        }
        return false;
    }

    /**
     * Gives the classes that are loaded at start-up the same hash in every JVM. They are popular keys, and the JDK
     * hashes many of them before a restore can install the saved hash.
     */
    public static void pin(Class<?>[] loaded) {
        for (Class<?> type : loaded) {
            pin(type);
        }
        for (Class<?> type : List.of(
                boolean.class, byte.class, char.class, short.class, int.class, long.class, float.class, double.class)) {
            pin(type);
        }
    }

    private static void pin(Class<?> type) {
        install(type, (int) ((type.getName().hashCode() * 0x9E3779B97F4A7C15L) >>> 33) | 1);
    }

    private static int findShift() {
        Object first = new Object();
        Object second = new Object();
        for (int shift = 3; shift <= Integer.SIZE; shift++) {
            if (hashIsAt(shift, first) && hashIsAt(shift, second)) {
                return shift;
            }
        }
        return UNKNOWN;
    }

    private static boolean hashIsAt(int shift, Object probe) {
        int hash = System.identityHashCode(probe);
        return ((UNSAFE.getLongVolatile(probe, MARK_WORD) >>> shift) & HASH_MASK) == hash;
    }
}
