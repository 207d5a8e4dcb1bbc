package dev.reprise.hooks;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.MutableCallSite;
import jdk.internal.vm.annotation.ForceInline;
import org.jspecify.annotations.Nullable;

/** Where a running thread stops for a checkpoint. */
public final class SafePoint {
    // Two handles that are never called: only which of them is the target matters.
    private static final MethodHandle IDLE = anyHandle("yield");
    private static final MethodHandle ARMED = anyHandle("onSpinWait");

    /** The JIT takes a call site's target as constant, and discards the code when it changes. */
    private static final MutableCallSite LOOPS = new MutableCallSite(IDLE);

    private static volatile @Nullable Runnable pending;
    private static int armings;

    private SafePoint() {}

    /**
     * Must be the first thing that a static method does. A thread stopped here is saved as about to call that method,
     * and a restore calls it again with the same arguments.
     */
    public static void poll() {
        Runnable stop = pending;
        if (stop != null) {
            stop.run();
        }
    }

    /** Goes in the program's loops. It compiles to nothing unless loops are armed. */
    @ForceInline
    public static void loop() {
        if (LOOPS.getTarget() == ARMED) {
            poll();
        }
    }

    /** Makes every thread that polls run {@code stop}; null ends that. */
    public static void request(@Nullable Runnable stop) {
        pending = stop;
    }

    /** Each change makes the JIT compile the program's loops anew. */
    public static void armLoops(boolean armed) {
        MethodHandle target = armed ? ARMED : IDLE;
        if (LOOPS.getTarget() != target) {
            LOOPS.setTarget(target);
            armings += armed ? 1 : 0;
        }
    }

    /** How often loops have been armed. */
    public static int armings() {
        return armings;
    }

    private static MethodHandle anyHandle(String name) {
        try {
            return MethodHandles.publicLookup().findStatic(Thread.class, name, MethodType.methodType(void.class));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(name, e);
        }
    }
}
