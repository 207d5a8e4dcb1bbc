package dev.reprise.emulator;

import java.util.HashMap;
import java.util.HashSet;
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
 * Writes the body of a native method. {@code int cuFooNative(...)} calls {@code cuFoo(...)} in a class of the package
 * {@code jcuda} whose name ends in {@code Calls}, and turns a {@code DriverException} into its code. A {@code void}
 * result is success. As in JCuda's JNI, a null argument is a {@code NullPointerException}, unless that parameter of
 * {@code cuFoo} is {@code @Nullable}.
 */
final class NativeBodies {
    private static final String RUNTIME = "dev/reprise/emulator/device/RuntimeApi";
    private static final String TURNS = "dev/reprise/emulator/device/Turns";
    private static final String FAILURE = "dev/reprise/cuda/DriverException";

    /** By name and parameter types. */
    private final Map<String, Target> targets = new HashMap<>();

    private record Target(String owner, String descriptor, Set<Integer> nullable) {}

    /** Reads class files, because reflection would load JCuda's classes in the middle of a transformation. */
    NativeBodies(CallClasses classes) {
        classes.files().forEach((name, bytes) -> {
            if (name.endsWith("Calls")) {
                new ClassReader(bytes).accept(new Index(name), ClassReader.SKIP_CODE);
            }
        });
    }

    void write(MethodVisitor code, String nativeName, String descriptor) {
        String name = nativeName.endsWith("Native") ? nativeName.substring(0, nativeName.length() - 6) : nativeName;
        Target target = targets.get(key(name, descriptor));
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
            forward(code, target, name, Type.getReturnType(descriptor));
        }
        int slots = Type.getArgumentsAndReturnSizes(descriptor) >> 2;
        code.visitMaxs(slots + 2, slots);
    }

    private static String key(String name, String descriptor) {
        return name + descriptor.substring(0, descriptor.indexOf(')'));
    }

    private static void forward(MethodVisitor code, Target target, String name, Type result) {
        String descriptor = target.descriptor;
        boolean isRuntime = name.startsWith("cuda");
        Label start = new Label();
        Label failed = new Label();
        boolean isCode = result.equals(Type.INT_TYPE) && descriptor.endsWith("V");
        if (isCode) {
            code.visitTryCatchBlock(start, failed, failed, FAILURE);
        }
        code.visitLabel(start);
        code.visitMethodInsn(Opcodes.INVOKESTATIC, TURNS, "give", "()V", false);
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
        if (isRuntime && !target.owner.endsWith("/RuntimeDeviceCalls")) {
            code.visitMethodInsn(Opcodes.INVOKESTATIC, RUNTIME, "enter", "()V", false);
        }
        code.visitMethodInsn(Opcodes.INVOKESTATIC, target.owner, name, descriptor, false);
        if (!isCode) {
            code.visitInsn(result.getOpcode(Opcodes.IRETURN));
            return;
        }
        code.visitInsn(Opcodes.ICONST_0);
        code.visitInsn(Opcodes.IRETURN);
        code.visitLabel(failed);
        code.visitFrame(Opcodes.F_SAME1, 0, null, 1, new Object[] {FAILURE});
        code.visitMethodInsn(Opcodes.INVOKEVIRTUAL, FAILURE, "code", "()I", false);
        if (isRuntime) {
            code.visitMethodInsn(Opcodes.INVOKESTATIC, RUNTIME, "fail", "(I)I", false);
        }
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
            Target target = new Target(owner, descriptor, new HashSet<>());
            targets.put(key(name, descriptor), target);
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
