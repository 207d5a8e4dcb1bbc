package dev.reprise.jvm.threads;

import dev.reprise.jvm.program.JdkPatch;
import net.bytebuddy.utility.OpenedClassReader;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Makes {@code Thread.sleep} call its hook. */
public final class SleepPatch implements JdkPatch {
    private static final String SLEEP = "dev/reprise/hooks/Sleep";

    @Override
    public boolean covers(String internalName) {
        return internalName.equals("java/lang/Thread");
    }

    @Override
    public ClassVisitor apply(String internalName, ClassVisitor out) {
        return new ClassVisitor(OpenedClassReader.ASM_API, out) {
            @Override
            public @Nullable MethodVisitor visitMethod(
                    int access, String name, String descriptor, String signature, String[] exceptions) {
                if (name.equals("sleep") && (access & Opcodes.ACC_NATIVE) != 0) {
                    writeSleep(
                            super.visitMethod(access & ~Opcodes.ACC_NATIVE, name, descriptor, signature, exceptions));
                    return null;
                }
                MethodVisitor method = super.visitMethod(access, name, descriptor, signature, exceptions);
                return name.startsWith("sleep") ? beforeNativeSleep(method) : method;
            }
        };
    }

    /** On JDK 17, {@code sleep} itself is the native method. */
    private static void writeSleep(MethodVisitor out) {
        out.visitCode();
        out.visitVarInsn(Opcodes.LLOAD, 0);
        out.visitMethodInsn(Opcodes.INVOKESTATIC, SLEEP, "instead", "(J)V", false);
        out.visitInsn(Opcodes.RETURN);
        out.visitMaxs(0, 0);
        out.visitEnd();
    }

    private static MethodVisitor beforeNativeSleep(MethodVisitor out) {
        return new MethodVisitor(OpenedClassReader.ASM_API, out) {
            @Override
            public void visitMethodInsn(int opcode, String owner, String name, String descriptor, boolean isInterface) {
                if (name.equals("sleep0") || name.equals("sleepNanos0")) {
                    super.visitMethodInsn(Opcodes.INVOKESTATIC, SLEEP, "before", "(J)J", false);
                }
                super.visitMethodInsn(opcode, owner, name, descriptor, isInterface);
            }
        };
    }
}
