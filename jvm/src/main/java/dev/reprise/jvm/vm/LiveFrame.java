package dev.reprise.jvm.vm;

import static dev.reprise.jvm.vm.Internals.UNSAFE;

import java.lang.StackWalker.Option;
import java.lang.StackWalker.StackFrame;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A frame with its values, as {@code java.lang.LiveStackFrame} gives them. Slots carry no types: whoever reads one must
 * know from the bytecode what it holds.
 */
public final class LiveFrame {
    private static final Class<?> INFO = Internals.jdkClass("java.lang.LiveStackFrameInfo");
    private static final Class<?> PRIMITIVE = Internals.jdkClass("java.lang.LiveStackFrameInfo$PrimitiveSlot64");
    private static final long VALUE = Internals.offset(PRIMITIVE, "value");
    private static final long LOCALS = Internals.offset(INFO, "locals");
    private static final long OPERANDS = Internals.offset(INFO, "operands");
    private static final long MONITORS = Internals.offset(INFO, "monitors");
    private static final long MODE = Internals.offset(INFO, "mode");
    private static final int INTERPRETED = 1;
    private static final StackWalker WALKER = liveWalker();

    private final StackFrame frame;

    private LiveFrame(StackFrame frame) {
        this.frame = frame;
    }

    /** The calling thread's frames, innermost first, hidden ones included. */
    public static List<LiveFrame> ofCurrentThread() {
        List<LiveFrame> frames = new ArrayList<>();
        WALKER.forEach(frame -> frames.add(new LiveFrame(frame)));
        return frames;
    }

    public StackFrame where() {
        return frame;
    }

    public Class<?> owner() {
        return frame.getDeclaringClass();
    }

    public boolean isCompiled() {
        return UNSAFE.getInt(frame, MODE) != INTERPRETED;
    }

    public @Nullable Object[] locals() {
        return slots(LOCALS);
    }

    /** Bottom first. */
    public @Nullable Object[] operands() {
        return slots(OPERANDS);
    }

    /** Outermost first. */
    public @Nullable Object[] monitors() {
        return slots(MONITORS);
    }

    /** A primitive's bits. Those of an {@code int} or {@code float} are the low half; the rest is garbage. */
    public static long bits(@Nullable Object slot) {
        if (!PRIMITIVE.isInstance(slot)) {
            throw Internals.unsupported(new IllegalStateException("a primitive slot holds a reference"));
        }
        return UNSAFE.getLong(slot, VALUE);
    }

    public static @Nullable Object reference(@Nullable Object slot) {
        return PRIMITIVE.isInstance(slot) ? null : slot;
    }

    private @Nullable Object[] slots(long field) {
        return (Object[]) Objects.requireNonNull(UNSAFE.getReference(frame, field));
    }

    private static StackWalker liveWalker() {
        try {
            Method factory = Internals.jdkClass("java.lang.LiveStackFrame").getMethod("getStackWalker", Set.class);
            factory.setAccessible(true);
            return (StackWalker) factory.invoke(null, Set.of(Option.RETAIN_CLASS_REFERENCE, Option.SHOW_HIDDEN_FRAMES));
        } catch (ReflectiveOperationException e) {
            throw Internals.unsupported(e);
        }
    }
}
