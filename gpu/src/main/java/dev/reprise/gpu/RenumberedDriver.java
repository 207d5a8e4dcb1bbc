package dev.reprise.gpu;

import dev.reprise.cuda.Driver;
import dev.reprise.cuda.Ordinal;
import dev.reprise.gpu.jcuda.Ordinals;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.lang.reflect.Proxy;
import org.jspecify.annotations.Nullable;

/** Lets Reprise's own driver calls go by the program's numbers for its GPUs. */
final class RenumberedDriver implements InvocationHandler {
    private final Object driver;
    private final Ordinals ordinals;

    private RenumberedDriver(Object driver, Ordinals ordinals) {
        this.driver = driver;
        this.ordinals = ordinals;
    }

    static <T> T over(Class<T> type, Object driver, Ordinals ordinals) {
        return type.cast(Proxy.newProxyInstance(
                type.getClassLoader(), new Class<?>[] {type}, new RenumberedDriver(driver, ordinals)));
    }

    @Override
    public @Nullable Object invoke(Object proxy, Method method, Object @Nullable [] arguments) throws Throwable {
        Parameter[] parameters = method.getParameters();
        for (int i = 0; arguments != null && i < arguments.length; i++) {
            if (parameters[i].isAnnotationPresent(Ordinal.class)) {
                arguments[i] = ordinals.swap((Integer) arguments[i]);
            }
        }
        Object result;
        try {
            result = method.invoke(driver, arguments);
        } catch (InvocationTargetException e) {
            throw e.getCause();
        }
        Class<?> type = method.getReturnType();
        if (type.isInterface() && type.getPackage().equals(Driver.class.getPackage())) {
            return over(type, result, ordinals);
        }
        return method.isAnnotationPresent(Ordinal.class) ? ordinals.swap((Integer) result) : result;
    }
}
