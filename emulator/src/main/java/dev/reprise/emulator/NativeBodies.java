package dev.reprise.emulator;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.AnnotationVisitor;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.TypePath;
import org.objectweb.asm.TypeReference;

/**
 * Writes the body of a native method. {@code int cuFooNative(...)} calls {@code void cuFoo(...)} in one of the classes
 * named in {@link #CALLS}, and turns a {@code DriverException} into its code. As in JCuda's JNI, a null argument is a
 * {@code NullPointerException}, unless that parameter of {@code cuFoo} is {@code @Nullable}.
 */
final class NativeBodies {
    private static final List<String> CALLS = List.of(
            "DeviceCalls", "ContextCalls", "MemoryCalls", "CopyCalls", "ModuleCalls", "LaunchCalls", "StreamCalls");
    private static final String FAILURE = "dev/reprise/cuda/DriverException";

    /** By name and parameter types. */
    private final Map<String, Target> targets = new HashMap<>();

    private record Target(String owner, Set<Integer> nullable) {}

    /** Reads class files, because reflection would load JCuda's classes in the middle of a transformation. */
    NativeBodies() {
        for (String calls : CALLS) {
            try (InputStream in = NativeBodies.class.getResourceAsStream("jcuda/" + calls + ".class")) {
                ClassReader reader = new ClassReader(in);
                reader.accept(new Index(reader.getClassName()), ClassReader.SKIP_CODE);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    void write(MethodVisitor code, String nativeName, String descriptor) {
        String name = nativeName.endsWith("Native") ? nativeName.substring(0, nativeName.length() - 6) : nativeName;
        String forwarded = Type.getMethodDescriptor(Type.VOID_TYPE, Type.getArgumentTypes(descriptor));
        Target target = targets.get(name + forwarded);
        code.visitCode();
        if (name.equals("setLogLevel")) {
            code.visitInsn(Opcodes.RETURN);
        } else if (target == null) {
            code.visitLdcInsn("the call " + name);
            String lacking = "dev/reprise/emulator/base/Lacking";
            code.visitMethodInsn(
                    Opcodes.INVOKESTATIC, lacking, "feature", "(Ljava/lang/String;)L" + lacking + ";", false);
            code.visitInsn(Opcodes.ATHROW);
        } else {
            forward(code, target, name, forwarded);
        }
        int slots = Type.getArgumentsAndReturnSizes(descriptor) >> 2;
        code.visitMaxs(slots + 2, slots);
    }

    private static void forward(MethodVisitor code, Target target, String name, String descriptor) {
        Label start = new Label();
        Label failed = new Label();
        code.visitTryCatchBlock(start, failed, failed, FAILURE);
        code.visitLabel(start);
        Type[] parameters = Type.getArgumentTypes(descriptor);
        int slot = 0;
        for (int i = 0; i < parameters.length; i++) {
            code.visitVarInsn(parameters[i].getOpcode(Opcodes.ILOAD), slot);
            slot += parameters[i].getSize();
            if (parameters[i].getSort() >= Type.ARRAY && !target.nullable.contains(i)) {
                code.visitInsn(Opcodes.DUP);
                code.visitLdcInsn("Parameter " + (i + 1) + " is null for " + name);
                String check = "(Ljava/lang/Object;Ljava/lang/String;)Ljava/lang/Object;";
                code.visitMethodInsn(Opcodes.INVOKESTATIC, "java/util/Objects", "requireNonNull", check, false);
                code.visitInsn(Opcodes.POP);
            }
        }
        code.visitMethodInsn(Opcodes.INVOKESTATIC, target.owner, name, descriptor, false);
        code.visitInsn(Opcodes.ICONST_0);
        code.visitInsn(Opcodes.IRETURN);
        code.visitLabel(failed);
        code.visitFrame(Opcodes.F_SAME1, 0, null, 1, new Object[] {FAILURE});
        code.visitMethodInsn(Opcodes.INVOKEVIRTUAL, FAILURE, "code", "()I", false);
        code.visitInsn(Opcodes.IRETURN);
    }

    private final class Index extends ClassVisitor {
        private final String owner;

        Index(String owner) {
            super(Opcodes.ASM9);
            this.owner = owner;
        }

        @Override
        public MethodVisitor visitMethod(
                int access, String name, String descriptor, String signature, String[] exceptions) {
            Target target = new Target(owner, new HashSet<>());
            targets.put(name + descriptor, target);
            return new MethodVisitor(api) {
                @Override
                public @Nullable AnnotationVisitor visitTypeAnnotation(
                        int reference, TypePath path, String annotation, boolean visible) {
                    if (annotation.endsWith("/Nullable;")) {
                        target.nullable.add(new TypeReference(reference).getFormalParameterIndex());
                    }
                    return null;
                }
            };
        }
    }
}
