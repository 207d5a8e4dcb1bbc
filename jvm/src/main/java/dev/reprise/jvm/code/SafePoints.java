package dev.reprise.jvm.code;

import java.util.HashMap;
import java.util.Map;
import net.bytebuddy.utility.OpenedClassReader;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * Gives a class of the program its safe points. A poll costs compiled code nothing, but a checkpoint that needs polls
 * discards the code that has them. So a loop has none if it is sure to be short: counted, with no call or loop inside.
 * Lambdas and recursive calls have one too, as their loop may be the JDK's or none at all.
 */
public final class SafePoints extends ClassVisitor {
    static final String HOOK = "dev/reprise/hooks/SafePoint";
    static final String POLL = "loop";

    private final String owner;
    private final Map<String, Integer> lambdas = new HashMap<>();
    private boolean isChanged;

    private SafePoints(String owner, ClassVisitor out) {
        super(OpenedClassReader.ASM_API, out);
        this.owner = owner;
    }

    /** Returns the same array if the class needs none. */
    public static byte[] addTo(byte[] original) {
        ClassReader reader = OpenedClassReader.of(original, true);
        ClassWriter writer = new ClassWriter(reader, 0);
        SafePoints points = new SafePoints(reader.getClassName(), writer);
        reader.accept(points, 0);
        return points.isChanged ? writer.toByteArray() : original;
    }

    @Override
    public MethodVisitor visitMethod(
            int access, String name, String descriptor, String signature, String[] exceptions) {
        MethodVisitor out = super.visitMethod(access, name, descriptor, signature, exceptions);
        MethodVisitor marked = markingRepeats(out);
        return name.equals("<clinit>") ? marked : new Polls(new BlockingCalls(marked), name, descriptor);
    }

    /** See {@link dev.reprise.hooks.Lambdas}. It is done here to spare each class a second pass. */
    private MethodVisitor markingRepeats(MethodVisitor out) {
        return new MethodVisitor(api, out) {
            @Override
            public void visitInvokeDynamicInsn(String name, String descriptor, Handle bootstrap, Object... arguments) {
                LambdaSite site = LambdaSite.of(name, descriptor, bootstrap, arguments, lambdas);
                if (site == null || site.earlier() == 0) {
                    super.visitInvokeDynamicInsn(name, descriptor, bootstrap, arguments);
                } else {
                    isChanged = true;
                    super.visitInvokeDynamicInsn(
                            name,
                            descriptor,
                            LambdaSite.REPEAT,
                            arguments[0],
                            arguments[1],
                            arguments[2],
                            site.earlier());
                }
            }
        };
    }

    /** What a method holds before a label. */
    private record Passed(int callsAndLoops, int increments) {}

    private final class Polls extends MethodVisitor {
        private final String name;
        private final String descriptor;

        private int callsAndLoops;
        private int increments;

        Polls(MethodVisitor out, String name, String descriptor) {
            super(OpenedClassReader.ASM_API, out);
            this.name = name;
            this.descriptor = descriptor;
        }

        @Override
        public void visitCode() {
            super.visitCode();
            if (name.startsWith("lambda$")) {
                poll();
            }
        }

        @Override
        public void visitLabel(Label label) {
            label.info = new Passed(callsAndLoops, increments);
            super.visitLabel(label);
        }

        @Override
        public void visitIincInsn(int local, int increment) {
            increments++;
            super.visitIincInsn(local, increment);
        }

        @Override
        public void visitMethodInsn(int opcode, String itsOwner, String itsName, String itsType, boolean isInterface) {
            if (!itsOwner.equals("java/lang/Math")) {
                callsAndLoops++;
            }
            if (itsName.equals(name)
                    && itsType.equals(descriptor)
                    && itsOwner.equals(owner)
                    && !name.equals("<init>")) {
                poll();
            }
            isChanged |= BlockingCalls.isWait(opcode, itsName, itsType);
            super.visitMethodInsn(opcode, itsOwner, itsName, itsType, isInterface);
        }

        @Override
        public void visitInvokeDynamicInsn(String itsName, String itsType, Handle bootstrap, Object... arguments) {
            callsAndLoops++;
            super.visitInvokeDynamicInsn(itsName, itsType, bootstrap, arguments);
        }

        @Override
        public void visitJumpInsn(int opcode, Label target) {
            if (target.info instanceof Passed atStart && opcode != Opcodes.JSR) {
                if (callsAndLoops > atStart.callsAndLoops() || increments == atStart.increments()) {
                    poll();
                }
                callsAndLoops++;
            }
            super.visitJumpInsn(opcode, target);
        }

        private void poll() {
            isChanged = true;
            super.visitMethodInsn(Opcodes.INVOKESTATIC, HOOK, POLL, "()V", false);
        }
    }
}
