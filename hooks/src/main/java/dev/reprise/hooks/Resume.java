package dev.reprise.hooks;

import java.lang.invoke.CallSite;
import java.lang.invoke.ConstantCallSite;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Objects;
import jdk.internal.vm.annotation.Stable;
import org.jspecify.annotations.Nullable;

/** What the methods on a saved stack call in a restored JVM, to get their frames back. */
public final class Resume {
    /** Hands out the saved frames, outermost first. */
    public interface Frames {
        /** The entry by which this method is to resume the next frame, or 0 if this is an ordinary call. */
        int enter(int method);

        /** Whether a constructor that is being called is to do nothing. */
        boolean isHollow();

        long bits(int slot);

        @Nullable
        Object reference(int slot);

        MethodHandle callee();

        /** The frame is loaded, and its pending call comes next. */
        void leave();

        Object lambda(int index);
    }

    /** Stable, so that once it is set the JIT drops the entries altogether. */
    @Stable
    public static boolean finished;

    private static volatile @Nullable Frames frames;
    private static volatile @Nullable Runnable firstStep;
    private static int firstMethod;

    private Resume() {}

    public static void from(Frames source) {
        frames = source;
    }

    /** Runs a step when the method with this id is first entered, for a restore that must wait for a launcher. */
    public static void before(Runnable step, int method) {
        firstMethod = method;
        firstStep = step;
    }

    public static int enter(int method) {
        Runnable step = firstStep;
        if (step != null && method == firstMethod) {
            firstStep = null;
            step.run();
        }
        Frames current = frames;
        return current == null ? 0 : current.enter(method);
    }

    public static boolean isHollow() {
        Frames current = frames;
        return current != null && current.isHollow();
    }

    public static int intAt(int slot) {
        return (int) longAt(slot);
    }

    public static float floatAt(int slot) {
        return Float.intBitsToFloat(intAt(slot));
    }

    public static long longAt(int slot) {
        return frames().bits(slot);
    }

    public static double doubleAt(int slot) {
        return Double.longBitsToDouble(longAt(slot));
    }

    public static @Nullable Object referenceAt(int slot) {
        return frames().reference(slot);
    }

    public static MethodHandle callee() {
        return frames().callee();
    }

    public static void leave() {
        frames().leave();
    }

    /** Links a lambda expression that captures nothing to the restored object that it gave before. */
    public static CallSite lambda(MethodHandles.Lookup caller, String name, MethodType type, int index) {
        return new ConstantCallSite(MethodHandles.constant(type.returnType(), frames().lambda(index)));
    }

    private static Frames frames() {
        return Objects.requireNonNull(frames);
    }
}
