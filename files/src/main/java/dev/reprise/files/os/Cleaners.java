package dev.reprise.files.os;

import dev.reprise.jvm.vm.Internals;
import java.lang.ref.Cleaner;
import java.util.Objects;

/** The cleaner with which the JDK frees what its own objects hold. */
public final class Cleaners {
    private static final Cleaner JDK = (Cleaner) Objects.requireNonNull(
            Internals.getStatic(Internals.jdkClass("jdk.internal.ref.CleanerFactory"), "commonCleaner"));

    private Cleaners() {}

    /** Has the action run once the owner is unreachable, and puts the registration in a field of the holder. */
    public static void register(Object owner, Runnable action, Object holder, String field) {
        Internals.UNSAFE.putReference(holder, Internals.offset(holder.getClass(), field), JDK.register(owner, action));
    }
}
