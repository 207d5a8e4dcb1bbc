package dev.reprise.gpu.forked;

import dev.reprise.hooks.SafePoint;
import java.lang.reflect.Array;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import jcuda.driver.JCudaDriver;

/** Calls every method of the driver API while a stop is requested, and prints those that do not stop. */
public final class Polls extends Scenario {
    private static final class Stopped extends RuntimeException {}

    @Override
    void before() {}

    @Override
    void after() throws IllegalAccessException {
        SafePoint.request(() -> {
            throw new Stopped();
        });
        int stopped = 0;
        for (Method method : JCudaDriver.class.getMethods()) {
            String name = method.getName();
            if (name.startsWith("cu") && !name.endsWith("Native") && !Modifier.isNative(method.getModifiers())) {
                Object[] zeros = Arrays.stream(method.getParameterTypes())
                        .map(type -> Array.get(Array.newInstance(type, 1), 0))
                        .toArray();
                try {
                    show(name, method.invoke(null, zeros));
                } catch (InvocationTargetException e) {
                    if (e.getCause() instanceof Stopped) {
                        stopped++;
                    } else {
                        show(name, e.getCause());
                    }
                }
            }
        }
        show("hundreds stopped", stopped > 300);
    }
}
