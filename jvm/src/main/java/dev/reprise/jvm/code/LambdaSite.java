package dev.reprise.jvm.code;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import net.bytebuddy.utility.OpenedClassReader;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.Handle;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** A lambda expression or method reference, as the {@code invokedynamic} instruction that evaluates it.
 *
 * @param earlier how many instructions before it in the class are the same; counted only if it captures nothing
 */
public record LambdaSite(String method, String descriptor, List<Object> arguments, int earlier) {
    static final Handle REPEAT = new Handle(
            Opcodes.H_INVOKESTATIC,
            "dev/reprise/hooks/Lambdas",
            "repeat",
            "(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/invoke/MethodType;"
                    + "Ljava/lang/invoke/MethodType;Ljava/lang/invoke/MethodHandle;Ljava/lang/invoke/MethodType;I)"
                    + "Ljava/lang/invoke/CallSite;",
            false);

    /** Null for another kind of instruction. {@code seen} counts those of the class so far. */
    static @Nullable LambdaSite of(
            String name, String descriptor, Handle bootstrap, Object[] arguments, Map<String, Integer> seen) {
        if (bootstrap.equals(REPEAT)) {
            return new LambdaSite(name, descriptor, List.of(arguments).subList(0, 3), (Integer) arguments[3]);
        } else if (!bootstrap.getOwner().equals("java/lang/invoke/LambdaMetafactory")) {
            return null;
        }
        LambdaSite site = new LambdaSite(name, descriptor, List.of(arguments), 0);
        if (!site.capturesNothing() || arguments.length != 3) {
            return site;
        }
        int earlier = seen.getOrDefault(site.key(), 0);
        seen.put(site.key(), earlier + 1);
        return new LambdaSite(name, descriptor, site.arguments, earlier);
    }

    public static List<LambdaSite> allIn(byte[] classBytes) {
        List<LambdaSite> sites = new ArrayList<>();
        Map<String, Integer> seen = new HashMap<>();
        MethodVisitor collector = new MethodVisitor(OpenedClassReader.ASM_API) {
            @Override
            public void visitInvokeDynamicInsn(String name, String descriptor, Handle bootstrap, Object... arguments) {
                LambdaSite site = of(name, descriptor, bootstrap, arguments, seen);
                if (site != null) {
                    sites.add(site);
                }
            }
        };
        ClassVisitor everyMethod = new ClassVisitor(OpenedClassReader.ASM_API) {
            @Override
            public @Nullable MethodVisitor visitMethod(
                    int access, String name, String type, String signature, String[] thrown) {
                // That one repeats each serialisable lambda of the class.
                return name.equals("$deserializeLambda$") ? null : collector;
            }
        };
        OpenedClassReader.of(classBytes, true).accept(everyMethod, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
        return sites;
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
        return earlier == 0 ? key.toString() : key + " #" + earlier;
    }
}
