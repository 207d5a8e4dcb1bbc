package dev.reprise.files.watch;

import dev.reprise.jvm.program.JdkPatch;
import net.bytebuddy.utility.OpenedClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Passes each name that a directory stream reads through {@link Listings}. */
public final class ListingPatch implements JdkPatch {
    @Override
    public boolean covers(String internalName) {
        return internalName.equals("sun/nio/fs/UnixDirectoryStream$UnixDirectoryIterator");
    }

    @Override
    public ClassVisitor apply(String internalName, ClassVisitor out) {
        return new ClassVisitor(OpenedClassReader.ASM_API, out) {
            @Override
            public MethodVisitor visitMethod(
                    int access, String name, String descriptor, String signature, String[] exceptions) {
                return passing(super.visitMethod(access, name, descriptor, signature, exceptions), internalName);
            }
        };
    }

    private static MethodVisitor passing(MethodVisitor out, String owner) {
        return new MethodVisitor(OpenedClassReader.ASM_API, out) {
            @Override
            public void visitMethodInsn(int opcode, String type, String name, String descriptor, boolean isInterface) {
                super.visitMethodInsn(opcode, type, name, descriptor, isInterface);
                if (name.equals("readdir")) {
                    out.visitVarInsn(Opcodes.ALOAD, 0);
                    out.visitFieldInsn(Opcodes.GETFIELD, owner, "this$0", "Lsun/nio/fs/UnixDirectoryStream;");
                    out.visitMethodInsn(
                            Opcodes.INVOKESTATIC,
                            "dev/reprise/hooks/FileCalls",
                            "listed",
                            "([BLjava/lang/Object;)[B",
                            false);
                }
            }
        };
    }
}
