package dev.reprise.jvm.code;

import java.util.BitSet;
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

/** The part of {@link SafePoints} that takes ASM: blocking calls, repeated lambdas, and polls that cannot be spliced. */
final class HookWriter extends ClassVisitor {
    private final Map<String, MethodScan> methods;
    private final boolean addsPolls;
    private final Map<String, Integer> lambdas = new HashMap<>();

    private HookWriter(ClassVisitor out, Map<String, MethodScan> methods, boolean addsPolls) {
        super(OpenedClassReader.ASM_API, out);
        this.methods = methods;
        this.addsPolls = addsPolls;
    }

    /** The methods are by name and descriptor. ASM copies the others unread. */
    static byte[] rewrite(byte[] bytes, Map<String, MethodScan> methods, boolean addsPolls) {
        ClassReader reader = OpenedClassReader.of(bytes, true);
        ClassWriter writer = new ClassWriter(reader, 0);
        reader.accept(new HookWriter(writer, methods, addsPolls), 0);
        return writer.toByteArray();
    }

    @Override
    public MethodVisitor visitMethod(
            int access, String name, String descriptor, String signature, String[] exceptions) {
        MethodVisitor out = super.visitMethod(access, name, descriptor, signature, exceptions);
        MethodScan scan = methods.get(name + descriptor);
        if (scan == null) {
            return out;
        }
        MethodVisitor hooked = markingRepeats(scan.mayBlock() ? new BlockingCalls(out) : out);
        return addsPolls ? new Polls(hooked, scan) : hooked;
    }

    /** See {@link dev.reprise.hooks.Lambdas}. */
    private MethodVisitor markingRepeats(MethodVisitor out) {
        return new MethodVisitor(api, out) {
            @Override
            public void visitInvokeDynamicInsn(String name, String descriptor, Handle bootstrap, Object... arguments) {
                LambdaSite site = LambdaSite.of(name, descriptor, bootstrap, arguments, lambdas);
                if (site == null || site.earlier() == 0) {
                    super.visitInvokeDynamicInsn(name, descriptor, bootstrap, arguments);
                } else {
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

    private static final class Polls extends MethodVisitor {
        private final boolean pollsOnEntry;
        private final BitSet ordinals = new BitSet();
        private int jumpsAndCalls;

        Polls(MethodVisitor out, MethodScan scan) {
            super(OpenedClassReader.ASM_API, out);
            pollsOnEntry = scan.pollsOnEntry;
            for (MethodScan.Poll poll : scan.polls) {
                ordinals.set(poll.ordinal());
            }
        }

        @Override
        public void visitCode() {
            super.visitCode();
            pollIf(pollsOnEntry);
        }

        @Override
        public void visitMethodInsn(int opcode, String owner, String name, String descriptor, boolean isInterface) {
            pollIf(ordinals.get(jumpsAndCalls++));
            super.visitMethodInsn(opcode, owner, name, descriptor, isInterface);
        }

        @Override
        public void visitJumpInsn(int opcode, Label target) {
            pollIf(ordinals.get(jumpsAndCalls++));
            super.visitJumpInsn(opcode, target);
        }

        private void pollIf(boolean isDue) {
            if (isDue) {
                super.visitMethodInsn(Opcodes.INVOKESTATIC, SafePoints.HOOK, SafePoints.POLL, "()V", false);
            }
        }
    }
}
