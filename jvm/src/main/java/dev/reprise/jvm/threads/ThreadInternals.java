package dev.reprise.jvm.threads;

import static dev.reprise.jvm.vm.Internals.UNSAFE;

import dev.reprise.jvm.vm.Internals;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What {@link Thread} keeps to itself. None of this calls a method that a program can override. */
public final class ThreadInternals {
    /** From JDK 19 on, some fields are in a holder, and the JVM counts the ids. */
    private static final boolean HAS_HOLDER = Runtime.version().feature() >= 19;

    private static final long ID = Internals.offset(Thread.class, "tid");
    private static final long INTERRUPTED = Internals.offset(Thread.class, "interrupted");

    private ThreadInternals() {}

    public static long nextId() {
        return UNSAFE.getLong(idCounterBase(), idCounterOffset()) + (HAS_HOLDER ? 0 : 1);
    }

    /** No other thread may be making one. */
    public static void skipIdsBelow(long id) {
        if (id > nextId()) {
            UNSAFE.putLong(idCounterBase(), idCounterOffset(), id - (HAS_HOLDER ? 0 : 1));
        }
    }

    static long id(Thread thread) {
        return UNSAFE.getLong(thread, ID);
    }

    static boolean isInterrupted(Thread thread) {
        return UNSAFE.getBooleanVolatile(thread, INTERRUPTED);
    }

    static boolean isVirtual(Thread thread) {
        return HAS_HOLDER && thread.getClass().getName().equals("java.lang.VirtualThread");
    }

    static void interrupt(Thread thread) {
        callOwn(thread, "interrupt");
    }

    /** Starts a restored thread, which was saved as running. */
    static void startAgain(Thread thread) {
        Object holder = HAS_HOLDER ? Objects.requireNonNull(Internals.get(thread, Thread.class, "holder")) : thread;
        UNSAFE.putInt(holder, Internals.offset(HAS_HOLDER ? holder.getClass() : Thread.class, "threadStatus"), 0);
        callOwn(thread, "start");
    }

    private static void callOwn(Thread thread, String method) {
        try {
            Internals.lookup()
                    .findSpecial(Thread.class, method, MethodType.methodType(void.class), Thread.class)
                    .invokeExact(thread);
        } catch (RuntimeException | Error e) {
            throw e;
        } catch (Throwable e) {
            throw Internals.unsupported(e);
        }
    }

    private static @Nullable Object idCounterBase() {
        return HAS_HOLDER ? null : Thread.class;
    }

    private static long idCounterOffset() {
        if (!HAS_HOLDER) {
            return UNSAFE.staticFieldOffset(Internals.field(Thread.class, "threadSeqNumber"));
        }
        Field address = Internals.field(Internals.jdkClass("java.lang.Thread$ThreadIdentifiers"), "NEXT_TID_OFFSET");
        UNSAFE.ensureClassInitialized(address.getDeclaringClass());
        return UNSAFE.getLong(UNSAFE.staticFieldBase(address), UNSAFE.staticFieldOffset(address));
    }
}
