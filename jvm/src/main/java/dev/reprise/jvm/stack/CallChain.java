package dev.reprise.jvm.stack;

import dev.reprise.jvm.code.Hollow;
import dev.reprise.jvm.code.Types;
import dev.reprise.jvm.program.Program;
import dev.reprise.jvm.vm.LiveFrame;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.Type;

/**
 * Works out how each frame of a stack is to call the next on a restore. The call is made again as it stands if that
 * is sure to reach the same method. Otherwise it is bypassed: the receiver is gone, {@link Glue} lay between, or the
 * callee is a constructor.
 */
final class CallChain {
    private static final MethodName SLEEP = new MethodName("java.lang.Thread", "sleep", "(J)V");
    private static final Type OBJECT = Type.getObjectType(Types.OBJECT);
    private static final int FRAME_OVERHEAD_BYTES = 128;
    private static final int BYPASS_BYTES = 1024;

    private final Program program;
    private final List<Activation> frames = new ArrayList<>();
    private final List<Place> places = new ArrayList<>();
    private final Map<Class<?>, Class<?>> standIns = new HashMap<>();
    private final List<Hollow> hollows = new ArrayList<>();
    private Glue lastGlue = Glue.NONE;
    private long stackBytes;

    CallChain(Program program) {
        this.program = program;
    }

    /** Outermost first. The glue is what follows the frame. */
    void add(Activation frame, Glue glue) {
        if (!frames.isEmpty()) {
            boolean isStatic = frame.code().isStatic();
            // A constructor's entry runs on a throwaway, since it must call its superclass's.
            Object receiver = isStatic || frame.method().isConstructor() ? null : frame.receiver();
            Activation caller = link(frame.method(), isStatic, isStatic || receiver != null);
            if (receiver != null) {
                caller.addReceiver(receiver, frame.method(), isBypassed());
            } else if (!isStatic) {
                caller.slots()
                        .addStandIn(standIns.computeIfAbsent(frame.owner(), type -> StandIns.classFor(type, program)));
            }
            // The callee's own entry loads its locals, so the arguments do not matter.
            Types.ofArguments(frame.method().descriptor(), "")
                    .forEach(type -> caller.slots().addEmpty());
            if (frame.method().isConstructor()
                    && lastGlue.isPresent()
                    && !caller.site().isConstructorCall()) {
                // Under reflection or a constructor reference, the new object is the call's result.
                caller.slots()
                        .addReference(
                                frame.constructed(), "a new " + frame.method().owner());
            }
        }
        if (frame.method().isConstructor()) {
            hollows.addAll(Hollow.chain(frame.owner(), "", program));
        }
        frames.add(frame);
        lastGlue = glue;
        stackBytes += FRAME_OVERHEAD_BYTES + (long) Long.BYTES * frame.code().frameSlots();
    }

    void endInSleep(long millis) {
        Slots slots = link(SLEEP, true, true).slots();
        slots.addBits(millis);
        slots.addEmpty();
    }

    /** The frame is that of a static method which has done nothing yet. */
    void endAtStartOf(LiveFrame callee) {
        MethodName method = MethodName.of(callee);
        link(method, true, true).addArguments(Types.ofArguments(method.descriptor(), ""), callee);
    }

    /** For a poll in a loop, a park or a wait, whose hook the last frame has called itself. */
    void endInHook(Halt halt) {
        Activation last = frames.get(frames.size() - 1);
        String name = last.site().name();
        places.add(last.place(new MethodName("", name, ""), "", List.of()));
        Slots slots = last.slots();
        int end = slots.size() + last.site().arguments().size();
        if (name.equals("wait")) {
            slots.addReference(
                    halt.monitor(), "the monitor that " + last.method().name() + " waits on");
        } else if (name.equals("park")) {
            slots.addEmpty();
            slots.addBits(halt.isAbsolute() ? 1 : 0);
        }
        if (slots.size() < end) {
            slots.addBits(halt.time());
        }
        while (slots.size() < end) {
            slots.addEmpty();
        }
    }

    SavedStack saved() {
        List<Object> monitors = new ArrayList<>();
        frames.forEach(frame -> monitors.addAll(frame.monitors()));
        boolean mayLackObjects = frames.stream().anyMatch(Activation::mayLackObjects);
        return new SavedStack(
                places, frames.stream().map(Activation::slots).toList(), hollows, stackBytes, monitors, mayLackObjects);
    }

    /** Settles the last frame's call, and returns that frame, to which the arguments are still to be added. */
    private Activation link(MethodName callee, boolean isStatic, boolean hasReceiver) {
        Activation caller = frames.get(frames.size() - 1);
        String bypass = "";
        if (lastGlue.isPresent() || !hasReceiver || !caller.site().calls(callee.name(), callee.descriptor())) {
            List<Type> arguments = new ArrayList<>(isStatic ? List.of() : List.of(OBJECT));
            for (Type argument : Type.getArgumentTypes(callee.descriptor())) {
                arguments.add(erase(argument));
            }
            if (callee.isConstructor() && !caller.site().isConstructorCall()) {
                arguments.add(OBJECT);
            }
            Type result = caller.site().result();
            if (result.getSort() >= Type.ARRAY) {
                caller.checkAccess(result.getInternalName());
            }
            bypass = Type.getMethodDescriptor(erase(result), arguments.toArray(Type[]::new));
            stackBytes += BYPASS_BYTES;
        }
        places.add(caller.place(callee, bypass, lastGlue.wrappers()));
        return caller;
    }

    private boolean isBypassed() {
        return !places.get(places.size() - 1).entry().bypass().isEmpty();
    }

    private static Type erase(Type type) {
        return type.getSort() >= Type.ARRAY ? OBJECT : type;
    }
}
