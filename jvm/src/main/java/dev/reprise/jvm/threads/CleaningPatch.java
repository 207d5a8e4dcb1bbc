package dev.reprise.jvm.threads;

import dev.reprise.jvm.program.JdkPatch;
import java.util.Map;
import net.bytebuddy.utility.OpenedClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Hooks the methods that take a cleaning action or a finaliser off its list and run it. */
final class CleaningPatch implements JdkPatch {
    private static final Map<String, String> METHODS =
            Map.of("jdk/internal/ref/PhantomCleanable", "clean", "java/lang/ref/Finalizer", "runFinalizer");

    static boolean hooks(StackTraceElement frame) {
        return frame.getMethodName().equals(METHODS.get(frame.getClassName().replace('.', '/')));
    }

    @Override
    public boolean covers(String internalName) {
        return METHODS.containsKey(internalName);
    }

    @Override
    public ClassVisitor apply(String internalName, ClassVisitor out) {
        return new ClassVisitor(OpenedClassReader.ASM_API, out) {
            @Override
            public MethodVisitor visitMethod(
                    int access, String name, String descriptor, String signature, String[] exceptions) {
                MethodVisitor method = super.visitMethod(access, name, descriptor, signature, exceptions);
                return !name.equals(METHODS.get(internalName))
                        ? method
                        : new MethodVisitor(api, method) {
                            @Override
                            public void visitCode() {
                                super.visitCode();
                                visitMethodInsn(
                                        Opcodes.INVOKESTATIC, "dev/reprise/hooks/Cleaning", "enter", "()V", false);
                            }
                        };
            }
        };
    }
}
