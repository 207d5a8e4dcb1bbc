package dev.reprise.jvm.stack;

import dev.reprise.hooks.Resume;
import dev.reprise.jvm.program.Program;
import java.lang.StackWalker.Option;
import java.lang.StackWalker.StackFrame;
import java.lang.invoke.MethodHandle;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Hands saved frames to the rewritten methods, as one thread after another calls its way back down to where it was. */
public final class Resumer implements Resume.Frames {
    /** A frame that is still to be built, and the numbers by which its rewritten method knows it. */
    public record Frame(
            Place place,
            int methodId,
            int entry,
            Slots slots,
            @Nullable MethodHandle callee) {}

    private final Bypasses bypasses;
    private final List<Object> lambdas;
    private final Deque<Frame> frames = new ArrayDeque<>();
    private volatile @Nullable Thread thread;
    private @Nullable Runnable atLast;
    private @Nullable MethodName caller;
    private boolean isChecking;
    private boolean isEntered;

    public Resumer(Program program, List<Object> lambdas) {
        bypasses = new Bypasses(program);
        this.lambdas = lambdas;
    }

    public Frame frame(Place place, int methodId, int entry, Slots slots) {
        return new Frame(place, methodId, entry, slots, place.entry().bypass().isEmpty() ? null : bypasses.of(place));
    }

    /** The frames are outermost first. The thread runs {@code whenBuilt} before it makes its last call again. */
    public void expect(Thread next, List<Frame> stack, Runnable whenBuilt) {
        frames.addAll(stack);
        atLast = whenBuilt;
        caller = null;
        thread = next;
    }

    public void finish() {
        Resume.finished = true;
    }

    @Override
    public int enter(int method) {
        if (thread != Thread.currentThread() || isChecking) {
            return 0;
        }
        Frame next = frames.element();
        if (next.methodId() != method || isEntered || (next.place().isInJdk() && !isCalledBy(caller))) {
            return 0;
        }
        isEntered = true;
        return next.entry();
    }

    /** An entry calls its superclass's constructor, and the launcher that of an instance main's class. */
    @Override
    public boolean isHollow() {
        return thread == Thread.currentThread() && (isEntered || caller == null);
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
        isEntered = false;
        caller = frames.remove().place().method();
        if (frames.isEmpty()) {
            Runnable last = Objects.requireNonNull(atLast);
            atLast = null;
            thread = null;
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
            StackFrame found = StackWalker.getInstance(Set.of(Option.SHOW_HIDDEN_FRAMES, Option.RETAIN_CLASS_REFERENCE))
                    .walk(stack -> stack.skip(4)
                            .filter(frame -> !frame.getDeclaringClass().isHidden()
                                    && !frame.getClassName().endsWith("$Holder"))
                            .findFirst()
                            .orElseThrow());
            return found.getClassName().equals(expected.owner())
                    && found.getMethodName().equals(expected.name());
        } finally {
            isChecking = false;
        }
    }
}
