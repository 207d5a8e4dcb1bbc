package dev.reprise.agent.crac;

import java.util.function.Consumer;
import net.bytebuddy.utility.OpenedClassReader;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Points {@code org.crac} at Reprise. Being its provider instead would take a system property, and would put
 * reflection, proxies and the provider's own classes into every snapshot.
 */
final class ApiRewriter extends ClassVisitor {
    static final String CORE = "org/crac/Core";
    static final String BEAN = "org/crac/management/NoImpl";

    private static final String CALLS = "dev/reprise/hooks/CracCalls";

    private ApiRewriter(ClassVisitor next) {
        super(Opcodes.ASM9, next);
    }

    static byte[] rewrite(byte[] original) {
        ClassReader reader = OpenedClassReader.of(original, true);
        ClassWriter writer = new ClassWriter(reader, ClassWriter.COMPUTE_MAXS);
        reader.accept(new ApiRewriter(writer), 0);
        return writer.toByteArray();
    }

    @Override
    public @Nullable MethodVisitor visitMethod(
            int access, String name, String descriptor, @Nullable String signature, String @Nullable [] exceptions) {
        MethodVisitor method = super.visitMethod(access, name, descriptor, signature, exceptions);
        Consumer<MethodVisitor> body =
                switch (name) {
                    case "register" -> ApiRewriter::register;
                    case "checkpointRestore" -> ApiRewriter::checkpointRestore;
                    case "loadCompat" -> ApiRewriter::noProvider;
                    case "getRestoreTime", "getUptimeSinceRestore" -> code -> time(code, name);
                    default -> null;
                };
        if (body == null) {
            return method;
        }
        method.visitCode();
        body.accept(method);
        method.visitMaxs(0, 0);
        method.visitEnd();
        return null;
    }

    private static void register(MethodVisitor code) {
        code.visitVarInsn(Opcodes.ALOAD, 0);
        code.visitMethodInsn(Opcodes.INVOKESTATIC, CALLS, "register", "(Ljava/lang/Object;)V", false);
        code.visitInsn(Opcodes.RETURN);
    }

    /** The frame holds nothing, so a thread that stops at the poll is saved as about to call this method. */
    private static void checkpointRestore(MethodVisitor code) {
        Label start = new Label();
        code.visitLabel(start);
        code.visitFrame(Opcodes.F_SAME, 0, null, 0, null);
        code.visitMethodInsn(Opcodes.INVOKESTATIC, "dev/reprise/hooks/SafePoint", "poll", "()V", false);
        code.visitLdcInsn(Type.getObjectType(CORE));
        code.visitMethodInsn(Opcodes.INVOKESTATIC, CALLS, "checkpointRestore", "(Ljava/lang/Class;)Z", false);
        code.visitJumpInsn(Opcodes.IFEQ, start);
        code.visitInsn(Opcodes.RETURN);
    }

    /** A JDK that has CRaC of its own stays out of it. */
    private static void noProvider(MethodVisitor code) {
        code.visitInsn(Opcodes.ACONST_NULL);
        code.visitInsn(Opcodes.ARETURN);
    }

    private static void time(MethodVisitor code, String name) {
        code.visitMethodInsn(Opcodes.INVOKESTATIC, CALLS, name, "()J", false);
        code.visitInsn(Opcodes.LRETURN);
    }
}
