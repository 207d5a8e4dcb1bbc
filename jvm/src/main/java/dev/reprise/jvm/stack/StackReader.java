package dev.reprise.jvm.stack;

import dev.reprise.hooks.SafePoint;
import dev.reprise.hooks.Sleep;
import dev.reprise.jvm.code.RewrittenCall;
import dev.reprise.jvm.code.Unresumable;
import dev.reprise.jvm.program.JdkTypes;
import dev.reprise.jvm.program.Program;
import dev.reprise.jvm.vm.Jvmti;
import dev.reprise.jvm.vm.LiveFrame;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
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

    public SavedStack read(Stopper stopper) throws InterruptedException {
        methods.forgetRunningCode();
        CallChain chain = readChain(stopper);
        if (chain.mayLackObjects()) {
            jvmti.materialiseRemovedObjects();
            chain = readChain(stopper);
        }
        return chain.saved();
    }

    /** Reads a frame of the calling thread, so that the code for it is loaded and linked. */
    public void warmUp() {
        LiveFrame frame = LiveFrame.ofCurrentThread().get(0);
        MethodName method = MethodName.of(frame);
        int call = methods.pendingCall(frame, method).original();
        CallChain chain = new CallChain(program);
        chain.add(new Activation(frame, method, methods.original(frame.owner(), method), call), true);
        chain.endInSleep(0);
        SavedStack unused = chain.mayLackObjects() ? null : chain.saved();
    }

    private CallChain readChain(Stopper stopper) throws InterruptedException {
        List<LiveFrame> frames = new ArrayList<>(stopper.call(LiveFrame::ofCurrentThread));
        Collections.reverse(frames);
        int hook = 0;
        while (frames.get(hook).owner() != SafePoint.class && frames.get(hook).owner() != Sleep.class) {
            hook++;
        }
        boolean isAsleep = frames.get(hook).owner() == Sleep.class;
        int stoppedIn = hook - 1;
        while (isAsleep && frames.get(stoppedIn - 1).owner() == Thread.class) {
            stoppedIn--;
        }

        CallChain chain = new CallChain(program);
        for (int at = 0; at < stoppedIn; ) {
            LiveFrame frame = frames.get(at);
            try {
                int next = at + 1;
                while (isGlue(frames.get(next))) {
                    next++;
                }
                add(chain, frame, frames.subList(at + 1, next), at == 0);
                at = next;
            } catch (Unresumable e) {
                throw new Unresumable(e.getMessage() + ", at " + frame.where().toStackTraceElement());
            }
        }
        if (isAsleep) {
            chain.endInSleep(stopper.sleepMillisLeft());
        } else {
            chain.endAtStartOf(frames.get(stoppedIn));
        }
        return chain;
    }

    /** The glue is what lies between this frame and the next real one. */
    private void add(CallChain chain, LiveFrame frame, List<LiveFrame> glue, boolean isOutermost) {
        MethodName method = MethodName.of(frame);
        checkKind(frame, method);
        RewrittenCall call = methods.pendingCall(frame, method);
        if (!glue.isEmpty()
                && !call.isBypass()
                && !glue.get(0).owner().getName().contains("$$Lambda")) {
            throw new Unresumable("inside a call of a method handle");
        }
        Activation activation = new Activation(frame, method, methods.original(frame.owner(), method), call.original());
        if (isOutermost && !activation.code().isStatic()) {
            throw new Unresumable("in a main method that is not static");
        }
        chain.add(activation, glue.isEmpty());
    }

    private void checkKind(LiveFrame frame, MethodName method) {
        if (method.name().equals("<clinit>")) {
            throw new Unresumable("in a class initialiser");
        } else if (method.name().equals("<init>")) {
            throw new Unresumable("in a constructor");
        } else if (frame.where().isNativeMethod()) {
            throw new Unresumable("in a call from native code or reflection");
        }
        String why =
                switch (program.origin(frame.owner())) {
                    case PROGRAM -> null;
                    case JDK ->
                        JdkTypes.isPlain(frame.owner()) ? null : "in a part of the JDK that Reprise cannot resume";
                    case BINDING -> "in the middle of a JCuda call";
                    case TOOL -> "in a Java agent's code";
                    case FOREIGN -> "in a class that was made at run time or came from another class loader";
                };
        if (why != null) {
            throw new Unresumable(why);
        }
    }

    /** The frames of lambda classes and method handles cannot be rewritten. */
    private static boolean isGlue(LiveFrame frame) {
        return frame.owner().isHidden() || frame.owner().getPackageName().equals("java.lang.invoke");
    }
}
