package dev.reprise.jvm.code;

import net.bytebuddy.utility.OpenedClassReader;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Replaces calls of the native methods that block, one for one, by hooks of the same name that take the receiver. */
public final class BlockingCalls extends MethodVisitor {
    static final String WAIT = "wait";
    static final String PARKS_OWNER = "jdk/internal/misc/Unsafe";

    public BlockingCalls(MethodVisitor out) {
        super(OpenedClassReader.ASM_API, out);
    }

    private static boolean isWait(int opcode, String name, String descriptor) {
        // These are final in Object, so the owner does not matter.
        return opcode != Opcodes.INVOKESTATIC
                && name.equals(WAIT)
                && (descriptor.equals("()V") || descriptor.equals("(J)V") || descriptor.equals("(JI)V"));
    }

    @Override
    public void visitMethodInsn(int opcode, String owner, String name, String descriptor, boolean isInterface) {
        boolean isPark = (name.equals("park") || name.equals("unpark")) && owner.equals(PARKS_OWNER);
        if (isPark || isWait(opcode, name, descriptor)) {
            String withReceiver = "(Ljava/lang/Object;" + descriptor.substring(1);
            super.visitMethodInsn(Opcodes.INVOKESTATIC, "dev/reprise/hooks/Blocking", name, withReceiver, false);
        } else {
            super.visitMethodInsn(opcode, owner, name, descriptor, isInterface);
        }
    }
}
