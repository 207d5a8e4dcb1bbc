package dev.reprise.jvm.stack;

import dev.reprise.hooks.Resume;
import dev.reprise.jvm.program.Program;
import dev.reprise.jvm.vm.Internals;
import dev.reprise.seam.RepriseException;
import java.lang.StackWalker.StackFrame;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/** Hands the saved frames to the rewritten methods, as the thread calls its way back down to where it stopped. */
public final class Resumer implements Resume.Frames {
    /** A frame that is still to be built, and the numbers by which its rewritten method knows it. */
    private record Pending(
            int methodId,
            int entry,
            Slots slots,
            @Nullable MethodHandle callee,
            @Nullable MethodName jdkCaller) {}

    private final Thread thread = Thread.currentThread();
    private final Program program;
    private final List<Object> lambdas;
    private final Deque<Pending> frames = new ArrayDeque<>();
    private final Map<String, MethodHandle> callees = new HashMap<>();
    private @Nullable Runnable atLast;
    private @Nullable MethodName previous;
    private boolean isChecking;

    /** {@code atLast} runs when the stack stands again, before any of the program's code. */
    public Resumer(Program program, List<Object> lambdas, Runnable atLast) {
        this.program = program;
        this.lambdas = lambdas;
        this.atLast = atLast;
    }

    /** Outermost first. */
    public void add(Place place, int methodId, int entry, Slots slots) {
        MethodHandle callee = place.bypass().isEmpty()
                ? null
                : callees.computeIfAbsent(place.callee().key() + place.bypass(), key -> findCallee(place));
        frames.add(new Pending(methodId, entry, slots, callee, place.isInJdk() ? previous : null));
        previous = place.method();
    }

    @Override
    public int enter(int method) {
        if (!thread.equals(Thread.currentThread()) || isChecking) {
            return 0;
        }
        Pending next = frames.peek();
        return next != null && next.methodId() == method && isCalledBy(next.jdkCaller()) ? next.entry() : 0;
    }

    @Override
    public long bits(int slot) {
        return frames.element().slots().bits(slot);
    }

    @Override
    public @Nullable Object reference(int slot) {
        return frames.element().slots().reference(slot);
    }

    @Override
    public MethodHandle callee() {
        return Objects.requireNonNull(frames.element().callee());
    }

    @Override
    public void leave() {
        frames.remove();
        if (frames.isEmpty()) {
            Resume.finished = true;
            Runnable last = Objects.requireNonNull(atLast);
            atLast = null;
            last.run();
        }
    }

    @Override
    public Object lambda(int index) {
        return lambdas.get(index);
    }

    /** Linking a call runs JDK code on this thread, which may happen to call the JDK method that is next. */
    private boolean isCalledBy(@Nullable MethodName expected) {
        if (expected == null) {
            return true;
        }
        isChecking = true;
        try {
            // Above the caller are this method, the two enter methods, and the method that asks.
            StackFrame caller = StackWalker.getInstance()
                    .walk(stack -> stack.skip(4).findFirst().orElseThrow());
            return caller.getClassName().equals(expected.owner())
                    && caller.getMethodName().equals(expected.name());
        } finally {
            isChecking = false;
        }
    }

    private MethodHandle findCallee(Place place) {
        MethodName callee = place.callee();
        Class<?> owner = program.load(callee.owner());
        MethodType type = MethodType.fromMethodDescriptorString(callee.descriptor(), program.loader());
        boolean isStatic = Type.getArgumentCount(place.bypass()) == type.parameterCount();
        try {
            MethodHandle exact = isStatic
                    ? Internals.lookup().findStatic(owner, callee.name(), type)
                    : Internals.lookup().findSpecial(owner, callee.name(), type, owner);
            return exact.asFixedArity().asType(MethodType.fromMethodDescriptorString(place.bypass(), null));
        } catch (ReflectiveOperationException e) {
            throw new RepriseException(
                    "The method " + callee.key() + " is gone. Restore with the JDK and the program "
                            + "that the snapshot was taken from.",
                    e);
        }
    }
}
