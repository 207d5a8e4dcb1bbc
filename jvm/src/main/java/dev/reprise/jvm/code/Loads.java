package dev.reprise.jvm.code;

import java.util.List;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Writes the code that loads a saved frame's slots: its locals, then its operands, then the call's arguments. */
final class Loads {
    static final String RESUME = "dev/reprise/hooks/Resume";

    private final InsnList code = new InsnList();
    private final CallSite site;

    Loads(CallSite site) {
        this.site = site;
    }

    static MethodInsnNode hook(String name, String descriptor) {
        return new MethodInsnNode(Opcodes.INVOKESTATIC, RESUME, name, descriptor, false);
    }

    InsnList code() {
        return code;
    }

    /** Leaves the locals that hold monitors alone: HotSpot pairs enter and exit by following those. */
    void locals(List<Object> types, List<Integer> locks, boolean withValues) {
        for (int local = 0; local < types.size(); local++) {
            Object type = types.get(local);
            if (!Opcodes.TOP.equals(type) && !locks.contains(local)) {
                if (withValues && site.isLive(local)) {
                    value(type, local);
                } else {
                    code.add(new InsnNode(zero(type)));
                }
                code.add(new VarInsnNode(typeOf(type).getOpcode(Opcodes.ISTORE), local));
            }
        }
    }

    /** Pushes the operands from index {@code from}; those below are on the stack already. */
    void operands(List<Object> types, int from) {
        push(types, from, site.pending().locals().size());
    }

    void arguments(List<Object> types) {
        push(types, 0, site.pending().locals().size() + site.pending().stack().size());
    }

    void value(Object type, int slot) {
        if (Opcodes.NULL.equals(type)) {
            code.add(new InsnNode(Opcodes.ACONST_NULL));
            return;
        }
        code.add(new LdcInsnNode(slot));
        if (type instanceof String className) {
            code.add(hook("referenceAt", "(I)Ljava/lang/Object;"));
            if (!className.equals(Types.OBJECT)) {
                code.add(new TypeInsnNode(Opcodes.CHECKCAST, className));
            }
        } else {
            code.add(hook(
                    typeOf(type).getClassName() + "At", "(I)" + typeOf(type).getDescriptor()));
        }
    }

    private void push(List<Object> types, int from, int firstSlot) {
        for (int index = from; index < types.size(); index++) {
            Object type = types.get(index);
            if (type instanceof Label) {
                code.add(new InsnNode(Opcodes.DUP));
            } else if (!Opcodes.TOP.equals(type)) {
                value(type, firstSlot + index);
            }
        }
    }

    private static Type typeOf(Object type) {
        if (Opcodes.INTEGER.equals(type)) {
            return Type.INT_TYPE;
        } else if (Opcodes.LONG.equals(type)) {
            return Type.LONG_TYPE;
        } else if (Opcodes.FLOAT.equals(type)) {
            return Type.FLOAT_TYPE;
        }
        return Opcodes.DOUBLE.equals(type) ? Type.DOUBLE_TYPE : Type.getObjectType(Types.OBJECT);
    }

    static int zero(Object type) {
        return switch (typeOf(type).getSort()) {
            case Type.INT -> Opcodes.ICONST_0;
            case Type.LONG -> Opcodes.LCONST_0;
            case Type.FLOAT -> Opcodes.FCONST_0;
            case Type.DOUBLE -> Opcodes.DCONST_0;
            default -> Opcodes.ACONST_NULL;
        };
    }
}
