package dev.reprise.jvm.unseen;

import dev.reprise.jvm.program.JdkPatch;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import net.bytebuddy.utility.OpenedClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.GeneratorAdapter;

/** Makes each {@link Wire} report its calls. */
final class WirePatch implements JdkPatch {
    private final Map<String, Integer> wires = new HashMap<>();

    WirePatch() {
        for (Wire wire : Wire.ALL) {
            wires.put(wire.owner(), wires.size());
        }
    }

    @Override
    public boolean covers(String internalName) {
        return wires.containsKey(internalName);
    }

    @Override
    public ClassVisitor apply(String internalName, ClassVisitor out) {
        int wire = Objects.requireNonNull(wires.get(internalName));
        return new ClassVisitor(OpenedClassReader.ASM_API, out) {
            @Override
            public MethodVisitor visitMethod(
                    int access, String name, String descriptor, String signature, String[] exceptions) {
                MethodVisitor method = super.visitMethod(access, name, descriptor, signature, exceptions);
                return Wire.ALL.get(wire).methods().contains(name)
                        ? tripping(method, access, descriptor, wire)
                        : method;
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
