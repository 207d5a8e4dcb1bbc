package dev.reprise.jvm.code;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Writes the code for {@link Hollow} calls. */
final class HollowCalls {
    private HollowCalls() {}

    /** Calls a constructor of the superclass on {@code this}, with zeros. */
    static InsnList callSuper(String superName, String descriptor) {
        InsnList out = new InsnList();
        out.add(new VarInsnNode(Opcodes.ALOAD, 0));
        for (Type argument : Type.getArgumentTypes(descriptor)) {
            out.add(new InsnNode(Loads.zero(Types.of(argument).get(0))));
        }
        out.add(new MethodInsnNode(Opcodes.INVOKESPECIAL, superName, "<init>", descriptor, false));
        return out;
    }

    /** Puts in front of a constructor the test whether it is being called hollow. Returns the calls added. */
    static List<RewrittenCall> addTo(MethodNode constructor, String superName, String superDescriptor) {
        List<Object> locals = new ArrayList<>(List.of(Opcodes.UNINITIALIZED_THIS));
        for (Type argument : Type.getArgumentTypes(constructor.desc)) {
            locals.add(Types.of(argument).get(0));
        }
        LabelNode real = new LabelNode();
        InsnList out = new InsnList();
        out.add(new FieldInsnNode(Opcodes.GETSTATIC, Loads.RESUME, "finished", "Z"));
        out.add(new JumpInsnNode(Opcodes.IFNE, real));
        out.add(new MethodInsnNode(Opcodes.INVOKESTATIC, Loads.RESUME, "isHollow", "()Z", false));
        out.add(new JumpInsnNode(Opcodes.IFEQ, real));
        out.add(callSuper(superName, superDescriptor));
        out.add(new InsnNode(Opcodes.RETURN));
        out.add(real);
        out.add(new FrameNode(Opcodes.F_NEW, locals.size(), locals.toArray(), 0, new Object[0]));
        out.add(new InsnNode(Opcodes.NOP));
        constructor.instructions.insert(out);
        return Collections.nCopies(2, RewrittenCall.plain(RewrittenCall.ADDED));
    }
}
