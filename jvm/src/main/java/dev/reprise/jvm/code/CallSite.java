package dev.reprise.jvm.code;

import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** One call in a method, and what the method's frame holds while that call is pending. */
public final class CallSite {
    private final MethodInsnNode call;
    private final Types before;
    private final Types pending;
    private final BitSet live;
    private final List<Waypoint> waypoints;

    CallSite(MethodInsnNode call, Types before, Types pending, BitSet live, List<Waypoint> waypoints) {
        this.call = call;
        this.before = before;
        this.pending = pending;
        this.live = live;
        this.waypoints = waypoints;
    }

    /** The slots of the receiver and the arguments. */
    static int argumentSlots(MethodInsnNode call) {
        return (Type.getArgumentsAndReturnSizes(call.desc) >> 2) - (call.getOpcode() == Opcodes.INVOKESTATIC ? 1 : 0);
    }

    /** The frame once the call has taken its arguments. An object that the call constructs has its final type. */
    public Types pending() {
        return pending;
    }

    public String name() {
        return call.name;
    }

    public boolean isConstructorCall() {
        return call.name.equals("<init>");
    }

    /** The types that the verifier has for the receiver and the arguments. */
    public List<Object> arguments() {
        return before.stack().subList(pending.stack().size(), before.stack().size());
    }

    /** Whether the method may still read this local. */
    public boolean isLive(int local) {
        return live.get(local);
    }

    public boolean calls(String name, String descriptor) {
        return call.name.equals(name) && call.desc.equals(descriptor);
    }

    public Type result() {
        return Type.getReturnType(call.desc);
    }

    /**
     * For a poll that ends a loop's body, the loop's start; otherwise null. A frame resumes there, as the poll need not
     * be repeated, and the JIT unrolls no loop that begins with a fork.
     */
    static @Nullable LabelNode jumpAfterPoll(MethodInsnNode call) {
        return call.owner.equals(SafePoints.HOOK)
                        && call.getNext() instanceof JumpInsnNode jump
                        && jump.getOpcode() == Opcodes.GOTO
                ? jump.label
                : null;
    }

    MethodInsnNode instruction() {
        return call;
    }

    Types before() {
        return before;
    }

    List<Waypoint> waypoints() {
        return waypoints;
    }
}
