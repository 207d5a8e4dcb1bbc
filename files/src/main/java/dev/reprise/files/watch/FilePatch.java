package dev.reprise.files.watch;

import dev.reprise.files.os.Libc;
import dev.reprise.jvm.program.JdkPatch;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import net.bytebuddy.utility.OpenedClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Puts a call of the hook before each {@link Site}. */
public final class FilePatch implements JdkPatch {
    /** Above every local variable of the methods concerned. */
    private static final int FIRST_SPARE_LOCAL = 40;

    private final Map<String, Site.Calls> classes = Site.BY_CLASS;

    @Override
    public boolean covers(String internalName) {
        return classes.containsKey(internalName);
    }

    @Override
    public ClassVisitor apply(String internalName, ClassVisitor out) {
        Site.Calls calls = Objects.requireNonNull(classes.get(internalName));
        return new ClassVisitor(OpenedClassReader.ASM_API, out) {
            @Override
            public MethodVisitor visitMethod(
                    int access, String name, String descriptor, String signature, String[] exceptions) {
                boolean isNative = (access & Opcodes.ACC_NATIVE) != 0;
                if (isNative && name.equals("setLength")) {
                    int inJava = access & ~Opcodes.ACC_NATIVE;
                    return setLength(super.visitMethod(inJava, name, descriptor, signature, exceptions), internalName);
                }
                MethodVisitor method = super.visitMethod(access, name, descriptor, signature, exceptions);
                for (String caller : calls.callers()) {
                    if (name.startsWith(caller)) {
                        return hooking(method, internalName, calls.sites());
                    }
                }
                return method;
            }
        };
    }

    /** On JDK 17 no Java code lies between the program and this system call. */
    private static MethodVisitor setLength(MethodVisitor out, String owner) {
        return new MethodVisitor(OpenedClassReader.ASM_API, out) {
            @Override
            public void visitEnd() {
                out.visitCode();
                out.visitVarInsn(Opcodes.LLOAD, 1);
                callHook(out, owner, new Site("", Event.SET_LENGTH, "f", "0"), new Type[] {Type.LONG_TYPE});
                out.visitInsn(Opcodes.POP2);
                out.visitInsn(Opcodes.RETURN);
                out.visitMaxs(0, 0);
                out.visitEnd();
            }
        };
    }

    private static MethodVisitor hooking(MethodVisitor out, String owner, List<Site> sites) {
        return new MethodVisitor(OpenedClassReader.ASM_API, out) {
            @Override
            public void visitMethodInsn(int opcode, String type, String name, String descriptor, boolean isInterface) {
                String callee = name.concat(descriptor);
                for (Site site : sites) {
                    if (callee.startsWith(site.callee())) {
                        callHook(out, owner, site, Type.getArgumentTypes(descriptor));
                    }
                }
                super.visitMethodInsn(opcode, type, name, descriptor, isInterface);
            }
        };
    }

    /** The arguments are on the stack, before and after. */
    @SuppressWarnings("EnumOrdinal") // The number never leaves this JVM.
    private static void callHook(MethodVisitor out, String owner, Site site, Type[] arguments) {
        for (int i = arguments.length - 1; i >= 0; i--) {
            out.visitVarInsn(arguments[i].getOpcode(Opcodes.ISTORE), FIRST_SPARE_LOCAL + 2 * i);
        }
        out.visitIntInsn(Opcodes.BIPUSH, site.event().ordinal());
        for (int i = 0; i < 2; i++) {
            if (i >= site.objects().length()) {
                out.visitInsn(Opcodes.ACONST_NULL);
            } else if (site.objects().charAt(i) == 'f') {
                out.visitVarInsn(Opcodes.ALOAD, 0);
                out.visitFieldInsn(Opcodes.GETFIELD, owner, "fd", "Ljava/io/FileDescriptor;");
            } else {
                load(out, arguments, site.objects().charAt(i) - '0');
            }
        }
        for (int i = 0; i < 4; i++) {
            loadNumber(
                    out, arguments, i < site.numbers().length() ? site.numbers().charAt(i) : 'i');
        }
        out.visitMethodInsn(
                Opcodes.INVOKESTATIC,
                "dev/reprise/hooks/FileCalls",
                "before",
                "(ILjava/lang/Object;Ljava/lang/Object;JJJJ)V",
                false);
        for (int i = 0; i < arguments.length; i++) {
            load(out, arguments, i);
        }
    }

    private static void loadNumber(MethodVisitor out, Type[] arguments, char operand) {
        if (operand == 'i' || operand == '.') {
            out.visitIntInsn(Opcodes.BIPUSH, operand == 'i' ? 1 : Libc.AT_FDCWD);
        } else {
            load(out, arguments, operand - '0');
            if (arguments[operand - '0'].getSize() == 2) {
                return;
            }
        }
        out.visitInsn(Opcodes.I2L);
    }

    private static void load(MethodVisitor out, Type[] arguments, int index) {
        out.visitVarInsn(arguments[index].getOpcode(Opcodes.ILOAD), FIRST_SPARE_LOCAL + 2 * index);
    }
}
