package dev.reprise.jvm;

import dev.reprise.jvm.unseen.Wire;
import java.util.HashMap;
import java.util.Map;
import net.bytebuddy.utility.OpenedClassReader;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.GeneratorAdapter;

/** Makes {@code Thread.sleep} and the {@link Wire}s call their hooks. No branch is added, so stack maps stay valid. */
final class JdkHooks {
    private static final String THREAD = "java/lang/Thread";
    private static final String SLEEP = "dev/reprise/hooks/Sleep";

    private final Map<String, Integer> wires = new HashMap<>();

    JdkHooks() {
        for (Wire wire : Wire.ALL) {
            wires.put(wire.owner(), wires.size());
        }
    }

    boolean covers(String internalName) {
        return internalName.equals(THREAD) || wires.containsKey(internalName);
    }

    byte[] apply(String internalName, byte[] original) {
        Integer wire = wires.get(internalName);
        ClassReader reader = OpenedClassReader.of(original, true);
        ClassWriter writer = new ClassWriter(reader, ClassWriter.COMPUTE_MAXS);
        ClassVisitor hooks = new ClassVisitor(OpenedClassReader.ASM_API, writer) {
            @Override
            public @Nullable MethodVisitor visitMethod(
                    int access, String name, String descriptor, String signature, String[] exceptions) {
                if (wire == null && name.equals("sleep") && (access & Opcodes.ACC_NATIVE) != 0) {
                    writeSleep(
                            super.visitMethod(access & ~Opcodes.ACC_NATIVE, name, descriptor, signature, exceptions));
                    return null;
                }
                MethodVisitor out = super.visitMethod(access, name, descriptor, signature, exceptions);
                if (wire == null) {
                    return name.startsWith("sleep") ? beforeNativeSleep(out) : out;
                }
                return Wire.ALL.get(wire).methods().contains(name) ? tripping(out, access, descriptor, wire) : out;
            }
        };
        reader.accept(hooks, 0);
        return writer.toByteArray();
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

    private static MethodVisitor tripping(MethodVisitor out, int access, String descriptor, int wire) {
        return new MethodVisitor(OpenedClassReader.ASM_API, out) {
            @Override
            public void visitCode() {
                super.visitCode();
                GeneratorAdapter code = new GeneratorAdapter(out, access, "wire", descriptor);
                code.loadArgArray();
                code.push(wire);
                code.visitMethodInsn(
                        Opcodes.INVOKESTATIC, "dev/reprise/hooks/Tripwire", "trip", "([Ljava/lang/Object;I)V", false);
            }
        };
    }
}
