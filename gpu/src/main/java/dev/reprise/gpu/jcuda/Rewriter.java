package dev.reprise.gpu.jcuda;

import java.util.LinkedHashMap;
import java.util.Map;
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
 * Sends a JCuda class's calls of its {@code ...Native} methods through the hooks, and starts the public methods
 * with a safe point. It adds no branches to the class's methods, so their stack map frames stay valid.
 */
final class Rewriter extends ClassVisitor {
    private static final String CUDA_CALLS = "dev/reprise/hooks/CudaCalls";
    private static final String SAFE_POINT = "dev/reprise/hooks/SafePoint";
    private static final String RETRYING = "$retrying";
    private static final String OBJECT = "java/lang/Object";
    private static final int PUBLIC_STATIC = Opcodes.ACC_PUBLIC | Opcodes.ACC_STATIC;

    /** The class, the name, the array twice, an index and a long. */
    private static final int EXTRA_STACK = 7;

    /** Indexed by {@link Type#getSort}. */
    private static final String[] BOXES = {
        "Void", "Boolean", "Character", "Byte", "Short", "Integer", "Float", "Long", "Double"
    };

    private final Type self;
    private final Transformer.Policy policy;
    /** The descriptors of the native methods that are called directly, by name and descriptor. */
    private final Map<String, String> retried = new LinkedHashMap<>();

    private Rewriter(ClassWriter writer, String name, Transformer.Policy policy) {
        super(OpenedClassReader.ASM_API, writer);
        this.self = Type.getObjectType(name);
        this.policy = policy;
    }

    static byte[] rewrite(String name, byte[] bytes, Transformer.Policy policy) {
        ClassReader reader = OpenedClassReader.of(bytes, false);
        ClassWriter writer = new ClassWriter(reader, 0);
        reader.accept(new Rewriter(writer, name, policy), 0);
        return writer.toByteArray();
    }

    @Override
    public MethodVisitor visitMethod(
            int access, String name, String descriptor, @Nullable String signature, String @Nullable [] exceptions) {
        MethodVisitor out = super.visitMethod(access, name, descriptor, signature, exceptions);
        if (NativeMethod.isNamed(name)) {
            return out;
        }
        boolean polls =
                (name.startsWith("cu") || name.startsWith("nvrtc")) && (access & PUBLIC_STATIC) == PUBLIC_STATIC;
        return new CallSites(out, polls, Type.getArgumentsAndReturnSizes(descriptor) >> 2);
    }

    @Override
    public void visitEnd() {
        for (Map.Entry<String, String> method : retried.entrySet()) {
            addRetrying(method.getKey().substring(0, method.getKey().indexOf('(')), method.getValue());
        }
        super.visitEnd();
    }

    /** Adds a method that repeats a native one for as long as the hook says. */
    private void addRetrying(String name, String descriptor) {
        int access = Opcodes.ACC_PRIVATE | Opcodes.ACC_STATIC | Opcodes.ACC_SYNTHETIC;
        MethodVisitor out = super.visitMethod(access, name.concat(RETRYING), descriptor, null, null);
        Label again = new Label();
        out.visitCode();
        out.visitLabel(again);
        out.visitFrame(Opcodes.F_SAME, 0, null, 0, null);
        int code = 0;
        for (Type type : Type.getArgumentTypes(descriptor)) {
            out.visitVarInsn(type.getOpcode(Opcodes.ILOAD), code);
            code += type.getSize();
        }
        out.visitMethodInsn(Opcodes.INVOKESTATIC, self.getInternalName(), name, descriptor, false);
        out.visitInsn(Opcodes.DUP);
        out.visitVarInsn(Opcodes.ISTORE, code);
        out.visitLdcInsn(self);
        out.visitMethodInsn(Opcodes.INVOKESTATIC, CUDA_CALLS, "mayRetry", "(ILjava/lang/Class;)Z", false);
        out.visitJumpInsn(Opcodes.IFNE, again);
        out.visitVarInsn(Opcodes.ILOAD, code);
        out.visitInsn(Opcodes.IRETURN);
        out.visitMaxs(Math.max(2, code), code + 1);
        out.visitEnd();
    }

    private final class CallSites extends MethodVisitor {
        private final boolean polls;

        /** Java assigns a local before any code that needs it, so those above the ones seen so far are free. */
        private int firstFree;

        private int locals;

        CallSites(MethodVisitor out, boolean polls, int parameterSlots) {
            super(OpenedClassReader.ASM_API, out);
            this.polls = polls;
            this.firstFree = parameterSlots;
        }

        @Override
        public void visitCode() {
            super.visitCode();
            if (polls) {
                mv.visitMethodInsn(Opcodes.INVOKESTATIC, SAFE_POINT, "poll", "()V", false);
            }
        }

        @Override
        public void visitVarInsn(int opcode, int slot) {
            firstFree = Math.max(firstFree, slot + 2);
            super.visitVarInsn(opcode, slot);
        }

        @Override
        public void visitMethodInsn(int opcode, String owner, String name, String descriptor, boolean isInterface) {
            if (opcode == Opcodes.INVOKESTATIC && NativeMethod.isNamed(name) && owner.equals(self.getInternalName())) {
                Type[] types = Type.getArgumentTypes(descriptor);
                String call = NativeMethod.callName(name);
                if (policy.isBlocking(call)) {
                    callHook("beforeBlocking", "()V");
                }
                if (!policy.isDirect(call) || DeviceArguments.areIn(call, types)) {
                    divert(name, descriptor, types);
                    return;
                }
                translateHandles(types);
                if (descriptor.endsWith(")I") && policy.mayLackMemory(self.getClassName())) {
                    retried.put(name.concat(descriptor), descriptor);
                    super.visitMethodInsn(opcode, owner, name.concat(RETRYING), descriptor, false);
                    return;
                }
            }
            super.visitMethodInsn(opcode, owner, name, descriptor, isInterface);
        }

        @Override
        public void visitMaxs(int maxStack, int maxLocals) {
            super.visitMaxs(maxStack + EXTRA_STACK, Math.max(maxLocals, locals));
        }

        private void translateHandles(Type[] types) {
            int first = 0;
            while (first < types.length && !Bindings.isHandle(types[first].getClassName())) {
                first++;
            }
            int[] slots = spill(types, first);
            for (int i = first; i < types.length; i++) {
                mv.visitVarInsn(types[i].getOpcode(Opcodes.ILOAD), slots[i]);
                if (Bindings.isHandle(types[i].getClassName())) {
                    callHook("real", "(Ljava/lang/Object;)Ljava/lang/Object;");
                    mv.visitTypeInsn(Opcodes.CHECKCAST, types[i].getInternalName());
                }
            }
        }

        private void divert(String name, String descriptor, Type[] types) {
            int[] slots = spill(types, 0);
            mv.visitLdcInsn(self);
            mv.visitLdcInsn(name + descriptor);
            mv.visitIntInsn(Opcodes.SIPUSH, types.length);
            mv.visitTypeInsn(Opcodes.ANEWARRAY, OBJECT);
            for (int i = 0; i < types.length; i++) {
                mv.visitInsn(Opcodes.DUP);
                mv.visitIntInsn(Opcodes.SIPUSH, i);
                mv.visitVarInsn(types[i].getOpcode(Opcodes.ILOAD), slots[i]);
                if (types[i].getSort() < Type.ARRAY) {
                    String box = box(types[i]);
                    String valueOf = "(" + types[i].getDescriptor() + ")L" + box + ";";
                    mv.visitMethodInsn(Opcodes.INVOKESTATIC, box, "valueOf", valueOf, false);
                }
                mv.visitInsn(Opcodes.AASTORE);
            }
            callHook("call", "(Ljava/lang/Class;Ljava/lang/String;[Ljava/lang/Object;)Ljava/lang/Object;");
            unbox(Type.getReturnType(descriptor));
        }

        private void unbox(Type type) {
            if (type.getSort() == Type.VOID) {
                mv.visitInsn(Opcodes.POP);
            } else if (type.getSort() >= Type.ARRAY) {
                mv.visitTypeInsn(Opcodes.CHECKCAST, type.getInternalName());
            } else {
                String box = box(type);
                mv.visitTypeInsn(Opcodes.CHECKCAST, box);
                mv.visitMethodInsn(
                        Opcodes.INVOKEVIRTUAL, box, type.getClassName() + "Value", "()" + type.getDescriptor(), false);
            }
        }

        /** Moves the arguments from {@code first} on off the stack, and returns the local that each is in. */
        private int[] spill(Type[] types, int first) {
            int[] slots = new int[types.length];
            int next = firstFree;
            for (int i = types.length - 1; i >= first; i--) {
                slots[i] = next;
                mv.visitVarInsn(types[i].getOpcode(Opcodes.ISTORE), next);
                next += types[i].getSize();
            }
            locals = Math.max(locals, next);
            return slots;
        }

        private void callHook(String name, String descriptor) {
            mv.visitMethodInsn(Opcodes.INVOKESTATIC, CUDA_CALLS, name, descriptor, false);
        }
    }

    private static String box(Type primitive) {
        return "java/lang/" + BOXES[primitive.getSort()];
    }
}
