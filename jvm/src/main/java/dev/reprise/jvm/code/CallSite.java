package dev.reprise.jvm.code;

import java.util.BitSet;
import java.util.List;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodInsnNode;

/** One call in a method, and what the method's frame holds while that call is pending. */
public final class CallSite {
    private final MethodInsnNode call;
    private final Types before;
    private final BitSet live;
    private final List<Waypoint> waypoints;

    CallSite(MethodInsnNode call, Types before, BitSet live, List<Waypoint> waypoints) {
        this.call = call;
        this.before = before;
        this.live = live;
        this.waypoints = waypoints;
    }

    /** The frame once the call has taken its arguments. */
    public Types pending() {
        return before.pop(arguments().size());
    }

    /** The types that the verifier has for the receiver and the arguments. */
    public List<Object> arguments() {
        int slots =
                (Type.getArgumentsAndReturnSizes(call.desc) >> 2) - (call.getOpcode() == Opcodes.INVOKESTATIC ? 1 : 0);
        return before.stack()
                .subList(before.stack().size() - slots, before.stack().size());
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
