package dev.reprise.jvm.stack;

import dev.reprise.hooks.Blocking;
import dev.reprise.hooks.SafePoint;
import dev.reprise.hooks.Sleep;
import dev.reprise.jvm.code.Hollow;
import dev.reprise.jvm.code.RewrittenCall;
import dev.reprise.jvm.code.Unresumable;
import dev.reprise.jvm.program.Origin;
import dev.reprise.jvm.program.Program;
import dev.reprise.jvm.vm.Jvmti;
import dev.reprise.jvm.vm.LiveFrame;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Turns the frames of a stopped thread into a {@link SavedStack}, or throws {@link Unresumable}. */
public final class StackReader {
    private final Program program;
    private final Jvmti jvmti;
    private final RunningMethods methods;

    public StackReader(
            Program program, Jvmti jvmti, Function<MethodName, @Nullable List<RewrittenCall>> rewrittenCalls) {
        this.program = program;
        this.jvmti = jvmti;
        methods = new RunningMethods(program, jvmti, rewrittenCalls);
    }

    /** For the start of a checkpoint. */
    public void begin() {
        methods.forgetRunningCode();
    }

    /** Frames that are read after this lack no objects. */
    public void materialiseRemovedObjects() {
        jvmti.materialiseRemovedObjects();
    }

    /** Reads a frame of the calling thread, so that the code for it is loaded and linked. */
    public void warmUp() {
        LiveFrame frame = LiveFrame.ofCurrentThread().get(0);
        MethodName method = MethodName.of(frame);
        int call = methods.pendingCall(frame, method).original();
        CallChain chain = new CallChain(program);
        chain.add(new Activation(frame, method, methods.original(frame.owner(), method), call), Glue.NONE);
        chain.endInSleep(0);
        SavedStack unused = chain.saved();
    }

    /** Analyses the program's methods that a running thread is in, as it is likely to stop in them. */
    public void prepare(Thread thread) {
        Map<String, Class<?>> classes = new HashMap<>();
        for (Class<?> type : program.classes(Origin.PROGRAM)) {
            classes.put(type.getName(), type);
        }
        Set<String> seen = new HashSet<>();
        for (StackTraceElement frame : thread.getStackTrace()) {
            Class<?> owner = classes.get(frame.getClassName());
            if (owner != null && seen.add(frame.getClassName() + "." + frame.getMethodName())) {
                methods.prepare(owner, frame.getMethodName());
            }
        }
    }

    /** The frames are innermost first. */
    public SavedStack read(List<LiveFrame> stack, Halt halt, boolean isMain) {
        List<LiveFrame> frames = new ArrayList<>(stack);
        Collections.reverse(frames);
        int hook = 0;
        while (!isHook(frames.get(hook).owner())) {
            hook++;
        }
        Class<?> kind = frames.get(hook).owner();
        boolean isAtStartOfCall = kind == SafePoint.class
                && frames.get(hook).where().getMethodName().equals("poll");
        int end = isAtStartOfCall ? hook - 1 : hook;
        while (kind == Sleep.class
                && frames.get(end - 1).where().getMethodName().startsWith("sleep")
                && frames.get(end - 1).owner() == Thread.class) {
            end--;
        }

        CallChain chain = readChain(frames, isMain ? MainMethod.indexIn(frames, program) : 0, end);
        if (kind == Sleep.class) {
            chain.endInSleep(halt.time());
        } else if (isAtStartOfCall) {
            chain.endAtStartOf(frames.get(end));
        } else {
            chain.endInHook(halt);
        }
        return isMain ? withLaunch(chain.saved()) : chain.saved();
    }

    /** The stack of a main thread that has ended: a restored one enters {@code main} only to return. */
    public SavedStack ofEndedMain() {
        Class<?> owner = MainMethod.owner(program);
        MethodName main = MainMethod.nameIn(owner);
        Place place = Place.returning(main, methods.original(owner, main).fingerprint());
        return withLaunch(new SavedStack(List.of(place), List.of(new Slots()), List.of(), 0, List.of(), false));
    }

    /** For a main method that is not static, the launcher makes an object first. */
    private SavedStack withLaunch(SavedStack stack) {
        MethodName main = stack.places().get(0).method();
        if (methods.original(program.load(main.owner()), main).isStatic()) {
            return stack;
        }
        List<Hollow> hollows = new ArrayList<>(stack.hollows());
        hollows.addAll(Hollow.chain(program.launchedClass(), "()V", program));
        return new SavedStack(
                stack.places(),
                stack.slots(),
                hollows,
                stack.bytesToRebuild(),
                stack.monitors(),
                stack.mayLackObjects());
    }

    private CallChain readChain(List<LiveFrame> frames, int start, int end) {
        // First, as an initialiser is the better reason for what is wrong with its caller.
        for (LiveFrame frame : frames.subList(start, end)) {
            if (frame.where().getMethodName().equals("<clinit>")) {
                throw new Unresumable(
                        "in a class initialiser, at " + frame.where().toStackTraceElement());
            }
        }
        CallChain chain = new CallChain(program);
        for (int at = start; at < end; ) {
            LiveFrame frame = frames.get(at);
            try {
                int next = at + 1;
                while (next < end && Glue.isPartOfOne(frames.get(next))) {
                    next++;
                }
                MethodName method = MethodName.of(frame);
                FrameKinds.check(frame, method, program);
                RewrittenCall call = methods.pendingCall(frame, method);
                Glue glue = Glue.of(frames.subList(at + 1, next), call, jvmti);
                chain.add(
                        new Activation(frame, method, methods.original(frame.owner(), method), call.original()), glue);
                at = next;
            } catch (Unresumable e) {
                throw new Unresumable(e.getMessage() + ", at " + frame.where().toStackTraceElement());
            }
        }
        return chain;
    }

    private static boolean isHook(Class<?> owner) {
        return owner == SafePoint.class || owner == Sleep.class || owner == Blocking.class;
    }
}
