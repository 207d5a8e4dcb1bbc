package dev.reprise.jvm.stack;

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
 * is sure to reach the same method. Otherwise it is bypassed: the receiver is gone, or a lambda class lay between.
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
    private boolean lastCallsDirectly;
    private long stackBytes;

    CallChain(Program program) {
        this.program = program;
    }

    /** Outermost first. */
    void add(Activation frame, boolean callsDirectly) {
        if (!frames.isEmpty()) {
            boolean isStatic = frame.code().isStatic();
            Object receiver = isStatic ? null : frame.receiver();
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
        }
        frames.add(frame);
        lastCallsDirectly = callsDirectly;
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

    boolean mayLackObjects() {
        return frames.stream().anyMatch(Activation::mayLackObjects);
    }

    SavedStack saved() {
        return new SavedStack(places, frames.stream().map(Activation::slots).toList(), stackBytes);
    }

    /** Settles the last frame's call, and returns that frame, to which the arguments are still to be added. */
    private Activation link(MethodName callee, boolean isStatic, boolean hasReceiver) {
        Activation caller = frames.get(frames.size() - 1);
        String bypass = "";
        if (!lastCallsDirectly || !hasReceiver || !caller.site().calls(callee.name(), callee.descriptor())) {
            List<Type> arguments = new ArrayList<>(isStatic ? List.of() : List.of(OBJECT));
            for (Type argument : Type.getArgumentTypes(callee.descriptor())) {
                arguments.add(erase(argument));
            }
            Type result = caller.site().result();
            if (result.getSort() >= Type.ARRAY) {
                caller.checkAccess(result.getInternalName());
            }
            bypass = Type.getMethodDescriptor(erase(result), arguments.toArray(Type[]::new));
            stackBytes += BYPASS_BYTES;
        }
        places.add(caller.place(callee, bypass));
        return caller;
    }

    private boolean isBypassed() {
        return !places.get(places.size() - 1).bypass().isEmpty();
    }

    private static Type erase(Type type) {
        return type.getSort() >= Type.ARRAY ? OBJECT : type;
    }
}
