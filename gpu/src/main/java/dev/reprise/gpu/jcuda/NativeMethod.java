package dev.reprise.gpu.jcuda;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/** One of JCuda's private native methods. */
final class NativeMethod {
    private static final String SUFFIX = "Native";

    private static final ClassValue<Map<String, NativeMethod>> FOUND = new ClassValue<>() {
        @Override
        protected Map<String, NativeMethod> computeValue(Class<?> owner) {
            return new ConcurrentHashMap<>();
        }
    };

    final String call;
    final Class<?>[] parameters;
    private final Method method;

    private NativeMethod(Method method) {
        method.setAccessible(true);
        this.method = method;
        this.call = callName(method.getName());
        this.parameters = method.getParameterTypes();
    }

    /** Whether a method has the name of one. JCufft has a {@code cufftMakePlanManyNative64}. */
    static boolean isNamed(String methodName) {
        return methodName.endsWith(SUFFIX) || methodName.endsWith("Native64");
    }

    /** The name of the CUDA call that a native method makes. */
    static String callName(String methodName) {
        return methodName.replace(SUFFIX, "");
    }

    static NativeMethod of(Class<?> owner, String nameAndDescriptor) {
        Map<String, NativeMethod> found = FOUND.get(owner);
        NativeMethod known = found.get(nameAndDescriptor);
        if (known == null) {
            known = find(owner, nameAndDescriptor);
            found.put(nameAndDescriptor, known);
        }
        return known;
    }

    static NativeMethod named(Class<?> owner, String call, int arity) {
        return FOUND.get(owner).computeIfAbsent(call.concat(Integer.toString(-arity)), key -> {
            for (Method method : owner.getDeclaredMethods()) {
                if (method.getParameterCount() == arity
                        && isNamed(method.getName())
                        && callName(method.getName()).equals(call)) {
                    return new NativeMethod(method);
                }
            }
            throw new NoSuchMethodError(owner.getName() + "." + call);
        });
    }

    Class<?> owner() {
        return method.getDeclaringClass();
    }

    private static NativeMethod find(Class<?> owner, String nameAndDescriptor) {
        for (Method method : owner.getDeclaredMethods()) {
            if (nameAndDescriptor.startsWith(method.getName())
                    && nameAndDescriptor.equals(method.getName() + Type.getMethodDescriptor(method))) {
                return new NativeMethod(method);
            }
        }
        throw new NoSuchMethodError(owner.getName() + "." + nameAndDescriptor);
    }

    /** Throws what the method throws. None declares a checked exception. */
    @Nullable
    Object invoke(@Nullable Object[] arguments) {
        try {
            return method.invoke(null, arguments);
        } catch (InvocationTargetException e) {
            throw Fields.thrownBy(e);
        } catch (IllegalAccessException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }
}
