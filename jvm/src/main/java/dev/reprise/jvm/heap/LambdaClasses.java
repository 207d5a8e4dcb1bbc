package dev.reprise.jvm.heap;

import dev.reprise.hooks.Lambdas;
import dev.reprise.jvm.code.LambdaSite;
import dev.reprise.jvm.program.Program;
import dev.reprise.jvm.vm.Internals;
import dev.reprise.seam.RepriseException;
import java.lang.invoke.LambdaMetafactory;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jdk.internal.access.SharedSecrets;
import jdk.internal.reflect.ConstantPool;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Goes from the nameless class of a lambda to the instruction that made it, and from there to a new such class. */
final class LambdaClasses {
    private static final String MARK = "$$Lambda";

    private final Program program;
    private final Map<String, List<LambdaSite>> sites = new HashMap<>();

    LambdaClasses(Program program) {
        this.program = program;
    }

    static boolean isLambda(Class<?> type) {
        return type.isHidden() && type.getName().contains(MARK);
    }

    /** The class in which the lambda was written. */
    static String hostName(Class<?> lambda) {
        return lambda.getName().substring(0, lambda.getName().lastIndexOf(MARK));
    }

    /** Tells the site from the class's interface, its fields, and the methods and casts in its constant pool. */
    @Nullable
    LambdaSite siteOf(Class<?> lambda) {
        Set<String> mentioned = mentionedIn(lambda);
        LambdaSite best = null;
        int mostCasts = -1;
        for (LambdaSite site : sitesIn(hostName(lambda))) {
            Handle target = site.target();
            if (site.earlier() == Lambdas.earlier(lambda)
                    && site.descriptor().equals(factoryDescriptor(lambda))
                    && mentioned.contains(target.getOwner() + "." + target.getName() + target.getDesc())) {
                int casts = castsFound(site, mentioned);
                if (casts > mostCasts) {
                    best = site;
                    mostCasts = casts;
                }
            }
        }
        return best;
    }

    /** Whether no other instruction of the class could have made this site's objects. */
    boolean isOnlyOne(String host, LambdaSite site) {
        String key = site.key();
        return sitesIn(host).stream().filter(other -> other.key().equals(key)).count() == 1;
    }

    /** Links the site again, and returns an object of its new class with nothing captured. */
    Object prototype(String hostName, String key) {
        for (LambdaSite site : sitesIn(hostName)) {
            if (site.key().equals(key)) {
                try {
                    Class<?> host = program.load(hostName);
                    Object own = site.capturesNothing() && Program.isJdk(host) ? fromJdk(host, site) : null;
                    Object prototype = own != null ? own : prototype(host, site);
                    if (site.earlier() > 0) {
                        Lambdas.note(prototype.getClass(), site.earlier());
                    }
                    return prototype;
                } catch (Throwable e) {
                    throw new RepriseException("A lambda of " + hostName + " cannot be made again: " + e, e);
                }
            }
        }
        throw new RepriseException("The class " + hostName + " no longer has a lambda that the snapshot holds. "
                + "Restore with the JDK and the program that it was taken from.");
    }

    /** The JDK's instructions are not rewritten, so this asks for the one object, as from {@code Function.identity()}. */
    private @Nullable Object fromJdk(Class<?> host, LambdaSite site) throws ReflectiveOperationException {
        for (Method method : host.getMethods()) {
            if (Modifier.isPublic(host.getModifiers())
                    && host.getModule().isExported(host.getPackageName())
                    && Modifier.isStatic(method.getModifiers())
                    && method.getParameterCount() == 0
                    && site.target().getName().startsWith("lambda$" + method.getName() + "$")) {
                Object made = method.invoke(null);
                LambdaSite its = made != null && isLambda(made.getClass()) ? siteOf(made.getClass()) : null;
                return its != null && its.key().equals(site.key()) ? made : null;
            }
        }
        return null;
    }

    private static Object prototype(Class<?> host, LambdaSite site) throws Throwable {
        Lookup lookup = Internals.lookup().in(host);
        List<Object> arguments = new ArrayList<>();
        for (Object argument : site.arguments()) {
            arguments.add(resolve(argument, lookup));
        }
        if (arguments.size() == 3) {
            arguments.add(0); // The general form of the factory takes flags.
        }
        MethodType factory = MethodType.fromMethodDescriptorString(site.descriptor(), host.getClassLoader());
        MethodHandle make = LambdaMetafactory.altMetafactory(lookup, site.method(), factory, arguments.toArray())
                .getTarget();
        List<@Nullable Object> zeros = new ArrayList<>();
        for (Class<?> captured : factory.parameterList()) {
            zeros.add(Array.get(Array.newInstance(captured, 1), 0));
        }
        return make.invokeWithArguments(zeros);
    }

    private static Object resolve(Object constant, Lookup lookup) throws ReflectiveOperationException {
        ClassLoader loader = lookup.lookupClass().getClassLoader();
        if (constant instanceof Type type) {
            return type.getSort() == Type.METHOD
                    ? MethodType.fromMethodDescriptorString(type.getDescriptor(), loader)
                    : Class.forName(type.getInternalName().replace('/', '.'), false, loader);
        }
        if (!(constant instanceof Handle handle)) {
            return constant;
        }
        Class<?> owner = (Class<?>) resolve(Type.getObjectType(handle.getOwner()), lookup);
        MethodType type = MethodType.fromMethodDescriptorString(handle.getDesc(), loader);
        return switch (handle.getTag()) {
            case Opcodes.H_INVOKESTATIC -> lookup.findStatic(owner, handle.getName(), type);
            case Opcodes.H_NEWINVOKESPECIAL -> lookup.findConstructor(owner, type);
            case Opcodes.H_INVOKESPECIAL -> lookup.findSpecial(owner, handle.getName(), type, lookup.lookupClass());
            default -> lookup.findVirtual(owner, handle.getName(), type);
        };
    }

    private List<LambdaSite> sitesIn(String host) {
        return sites.computeIfAbsent(host, name -> LambdaSite.allIn(program.bytecode(program.load(name))));
    }

    private static String factoryDescriptor(Class<?> lambda) {
        Field[] fields = lambda.getDeclaredFields();
        Type[] captured = new Type[fields.length];
        for (Field field : fields) {
            captured[Integer.parseInt(field.getName().substring("arg$".length())) - 1] = Type.getType(field.getType());
        }
        return Type.getMethodDescriptor(Type.getType(lambda.getInterfaces()[0]), captured);
    }

    /** One method can be referred to at several types, which differ only in casts. -1 if a cast is missing. */
    private static int castsFound(LambdaSite site, Set<String> mentioned) {
        Type[] erased = site.erasedType().getArgumentTypes();
        Type[] actual = site.actualType().getArgumentTypes();
        int casts = 0;
        for (int i = 0; i < actual.length; i++) {
            if (!actual[i].equals(erased[i])) {
                if (!mentioned.contains(actual[i].getInternalName())) {
                    return -1;
                }
                casts++;
            }
        }
        return casts;
    }

    private static Set<String> mentionedIn(Class<?> lambda) {
        ConstantPool pool = SharedSecrets.getJavaLangAccess().getConstantPool(lambda);
        Set<String> mentioned = new HashSet<>();
        for (int index = 1; index < pool.getSize(); index++) {
            ConstantPool.Tag tag = pool.getTagAt(index);
            if (tag == ConstantPool.Tag.UTF8) {
                mentioned.add(pool.getUTF8At(index));
            } else if (tag == ConstantPool.Tag.METHODREF || tag == ConstantPool.Tag.INTERFACEMETHODREF) {
                String[] member = pool.getMemberRefInfoAt(index);
                mentioned.add(member[0] + "." + member[1] + member[2]);
            }
        }
        return mentioned;
    }
}
