package dev.reprise.jvm.code;

import java.util.ArrayList;
import java.util.List;
import net.bytebuddy.utility.OpenedClassReader;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.Handle;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/** A lambda expression or method reference, as the {@code invokedynamic} instruction that evaluates it. */
public record LambdaSite(String method, String descriptor, Handle bootstrap, List<Object> arguments) {
    public static List<LambdaSite> allIn(byte[] classBytes) {
        List<LambdaSite> sites = new ArrayList<>();
        MethodVisitor collector = new MethodVisitor(OpenedClassReader.ASM_API) {
            @Override
            public void visitInvokeDynamicInsn(String name, String descriptor, Handle bootstrap, Object... arguments) {
                if (makesLambdas(bootstrap)) {
                    sites.add(new LambdaSite(name, descriptor, bootstrap, List.of(arguments)));
                }
            }
        };
        ClassVisitor everyMethod = new ClassVisitor(OpenedClassReader.ASM_API) {
            @Override
            public MethodVisitor visitMethod(int access, String name, String type, String signature, String[] thrown) {
                return collector;
            }
        };
        OpenedClassReader.of(classBytes, true).accept(everyMethod, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
        return sites;
    }

    static boolean makesLambdas(Handle bootstrap) {
        return bootstrap.getOwner().equals("java/lang/invoke/LambdaMetafactory");
    }

    /** The interface's method, erased. */
    public Type erasedType() {
        return (Type) arguments.get(0);
    }

    public Handle target() {
        return (Handle) arguments.get(1);
    }

    /** The interface's method with the types that it has at this site. */
    public Type actualType() {
        return (Type) arguments.get(2);
    }

    public boolean capturesNothing() {
        return descriptor.startsWith("()");
    }

    /** Names the site in a snapshot. Sites of one class with the same key make objects that behave alike. */
    public String key() {
        StringBuilder key = new StringBuilder(method).append(descriptor);
        for (Object argument : arguments) {
            key.append(' ');
            if (argument instanceof Handle handle) {
                key.append(handle.getTag()).append(':').append(handle.getOwner());
                key.append('.').append(handle.getName()).append(handle.getDesc());
            } else {
                key.append(argument instanceof Type type ? type.getDescriptor() : argument);
            }
        }
        return key.toString();
    }
}
