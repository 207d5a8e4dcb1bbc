package dev.reprise.jvm.stack;

import dev.reprise.jvm.code.CallSite;
import dev.reprise.jvm.code.Entry;
import dev.reprise.jvm.code.MethodCode;
import dev.reprise.jvm.code.Types;
import dev.reprise.jvm.code.Unresumable;
import dev.reprise.jvm.program.Program;
import dev.reprise.jvm.vm.Internals;
import dev.reprise.jvm.vm.LiveFrame;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/** One live frame, read with the types and the liveness that its bytecode gives. */
final class Activation {
    private final LiveFrame frame;
    private final MethodName method;
    private final MethodCode code;
    private final int call;
    private final CallSite site;
    private final Slots slots = new Slots();
    private boolean mayLackObjects;

    Activation(LiveFrame frame, MethodName method, MethodCode code, int call) {
        this.frame = frame;
        this.method = method;
        this.code = code;
        this.call = call;
        site = code.site(call);
        List<Object> locals = site.pending().locals();
        for (int local = 0; local < locals.size(); local++) {
            Object type = site.isLive(local) ? locals.get(local) : Opcodes.TOP;
            add(
                    type,
                    frame,
                    frame.locals(),
                    local,
                    type instanceof String ? "variable " + code.localName(local, call) : "");
        }
        List<Object> stack = site.pending().stack();
        for (int index = 0; index < stack.size(); index++) {
            add(stack.get(index), frame, frame.operands(), index, "a half-evaluated expression");
        }
    }

    Class<?> owner() {
        return frame.owner();
    }

    MethodName method() {
        return method;
    }

    MethodCode code() {
        return code;
    }

    CallSite site() {
        return site;
    }

    Slots slots() {
        return slots;
    }

    Place place(MethodName callee, String bypass, List<String> wrappers) {
        return new Place(method, Program.isJdk(owner()), code.fingerprint(), new Entry(call, bypass, wrappers), callee);
    }

    /** A monitor that escape analysis removed is left out, as no other thread can want it. */
    List<Object> monitors() {
        return Stream.of(frame.monitors()).filter(Objects::nonNull).toList();
    }

    /** The object that this frame, a constructor's, is making. */
    Object constructed() {
        Object self = slots.reference(0);
        if (self == null) {
            throw new Unresumable("in a constructor whose object the JIT has dropped");
        }
        return self;
    }

    /** Whether a null that was read may be an object that escape analysis removed. */
    boolean mayLackObjects() {
        return mayLackObjects;
    }

    /** This frame's {@code this}, unless the method has no further use for it. */
    @Nullable
    Object receiver() {
        if (code.isSynchronized()) {
            Object monitor = frame.monitors().length == 0 ? null : frame.monitors()[0];
            mayLackObjects |= monitor == null;
            return monitor;
        }
        return site.isLive(0) && code.keepsReceiver() ? slots.reference(0) : null;
    }

    /** Adds the receiver of the pending call. */
    void addReceiver(Object receiver, MethodName callee, boolean isBypassed) {
        if (!isBypassed && site.arguments().get(0) instanceof String type) {
            checkAccess(type);
        }
        slots.addReference(receiver, "this in " + callee.owner() + "." + callee.name());
    }

    /** Adds the arguments of the pending call, from the frame of a callee that has only just been entered. */
    void addArguments(List<Object> types, LiveFrame callee) {
        for (int index = 0; index < types.size(); index++) {
            add(
                    types.get(index),
                    callee,
                    callee.locals(),
                    index,
                    "an argument of " + callee.where().getMethodName());
        }
    }

    /** An entry casts each value to the verifier's type, which the method need not have the right to name. */
    void checkAccess(String internalName) {
        try {
            Class<?> type = Class.forName(internalName.replace('/', '.'), false, owner().getClassLoader());
            Internals.lookup().in(owner()).accessClass(type);
        } catch (ReflectiveOperationException e) {
            throw new Unresumable("holding a " + internalName.replace('/', '.') + ", a type that it has no access to");
        }
    }

    private void add(Object type, LiveFrame from, @Nullable Object[] values, int index, String name) {
        if (Types.isWide(type)) {
            // A 64-bit JVM keeps the whole value in the second of its two slots.
            slots.addBits(LiveFrame.bits(values[index + 1]));
        } else if (Types.isPrimitive(type)) {
            slots.addBits(Integer.toUnsignedLong((int) LiveFrame.bits(values[index])));
        } else if (type instanceof String className) {
            Object value = LiveFrame.reference(values[index]);
            mayLackObjects |= value == null && from.isCompiled();
            if (value != null) {
                checkAccess(className);
            }
            slots.addReference(value, name + " in " + method.owner() + "." + method.name());
        } else {
            slots.addEmpty();
        }
    }
}
