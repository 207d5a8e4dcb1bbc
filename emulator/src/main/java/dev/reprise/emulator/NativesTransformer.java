package dev.reprise.emulator;

import java.lang.instrument.ClassFileTransformer;
import java.security.ProtectionDomain;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Gives JCuda's native methods Java bodies, and keeps it from loading their libraries. */
final class NativesTransformer implements ClassFileTransformer {
    /** The compilers need no GPU, and keep their libraries. */
    private static final Set<String> EMULATED = Set.of(
            "jcuda/driver/JCudaDriver", "jcuda/runtime/JCuda", "jcuda/jcublas/JCublas", "jcuda/jcublas/JCublas2");

    @Override
    public byte @Nullable [] transform(
            @Nullable ClassLoader loader,
            @Nullable String name,
            @Nullable Class<?> redefined,
            @Nullable ProtectionDomain domain,
            byte[] bytes) {
        if (name == null || !EMULATED.contains(name)) {
            return null;
        }
        if (loader != null) {
            Emulation.CLASSES.serve(loader);
        }
        ClassReader reader = new ClassReader(bytes);
        ClassWriter writer = new ClassWriter(reader, 0);
        reader.accept(new Rewriter(writer), 0);
        return writer.toByteArray();
    }

    /** Made when the first of JCuda's classes comes. */
    private static final class Emulation {
        static final CallClasses CLASSES = new CallClasses();
        static final NativeBodies BODIES = new NativeBodies(CLASSES);
    }

    private static final class Rewriter extends ClassVisitor {

        Rewriter(ClassVisitor next) {
            super(Opcodes.ASM9, next);
        }

        @Override
        public MethodVisitor visitMethod(
                int access, String name, String descriptor, String signature, String[] exceptions) {
            MethodVisitor next =
                    super.visitMethod(access & ~Opcodes.ACC_NATIVE, name, descriptor, signature, exceptions);
            if ((access & Opcodes.ACC_NATIVE) != 0) {
                return new MethodVisitor(api, next) {
                    @Override
                    public void visitEnd() {
                        Emulation.BODIES.write(next, name, descriptor);
                        super.visitEnd();
                    }
                };
            }
            return name.equals("<clinit>") || name.equals("initialize") ? new WithoutLibraryLoad(next) : next;
        }
    }

    private static final class WithoutLibraryLoad extends MethodVisitor {
        WithoutLibraryLoad(MethodVisitor next) {
            super(Opcodes.ASM9, next);
        }

        @Override
        public void visitMethodInsn(int opcode, String owner, String name, String descriptor, boolean isInterface) {
            if (owner.startsWith("jcuda/LibUtils") && name.equals("loadLibrary")) {
                super.visitInsn(Opcodes.POP2);
            } else {
                super.visitMethodInsn(opcode, owner, name, descriptor, isInterface);
            }
        }
    }
}
