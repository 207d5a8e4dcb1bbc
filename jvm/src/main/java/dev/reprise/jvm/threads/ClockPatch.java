package dev.reprise.jvm.threads;

import dev.reprise.jvm.program.JdkPatch;
import java.util.List;
import net.bytebuddy.utility.OpenedClassReader;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Gives {@code System.nanoTime} a body that calls the hook. Only a restored JVM has it. */
public final class ClockPatch implements JdkPatch {
    /** Otherwise the JIT may replace the new body by its intrinsic, or HotSpot print that it cannot. */
    public static final List<String> JVM_FLAGS =
            List.of("-XX:+UnlockDiagnosticVMOptions", "-XX:-CheckIntrinsics", "-XX:DisableIntrinsic=_nanoTime");

    @Override
    public boolean covers(String internalName) {
        return internalName.equals("java/lang/System");
    }

    @Override
    public ClassVisitor apply(String internalName, ClassVisitor out) {
        return new ClassVisitor(OpenedClassReader.ASM_API, out) {
            @Override
            public @Nullable MethodVisitor visitMethod(
                    int access, String name, String descriptor, String signature, String[] exceptions) {
                if (!name.equals("nanoTime")) {
                    return super.visitMethod(access, name, descriptor, signature, exceptions);
                }
                MethodVisitor body = super.visitMethod(access & ~Opcodes.ACC_NATIVE, name, descriptor, null, null);
                body.visitCode();
                body.visitMethodInsn(Opcodes.INVOKESTATIC, "dev/reprise/hooks/Clock", name, descriptor, false);
                body.visitInsn(Opcodes.LRETURN);
                body.visitMaxs(0, 0);
                body.visitEnd();
                return null;
            }
        };
    }
}
