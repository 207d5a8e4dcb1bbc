package dev.reprise.jvm.heap;

import static dev.reprise.jvm.vm.Internals.UNSAFE;

import dev.reprise.jvm.vm.Internals;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;

/** Calls the JDK's private methods. Reflection starts much faster than a method handle. */
public final class Members {
    private static final long ACCESSIBLE = Internals.offset(AccessibleObject.class, "override");

    private Members() {}

    public static Method method(Class<?> owner, String name, Class<?>... parameters) {
        try {
            Method method = owner.getDeclaredMethod(name, parameters);
            setAccessible(method, true);
            return method;
        } catch (NoSuchMethodException e) {
            throw Internals.unsupported(e);
        }
    }

    public static @Nullable Object call(Method method, @Nullable Object receiver, @Nullable Object... arguments) {
        try {
            return method.invoke(receiver, arguments);
        } catch (ReflectiveOperationException e) {
            throw Internals.unsupported(e.getCause() == null ? e : e.getCause());
        }
    }

    public static boolean isAccessible(AccessibleObject member) {
        return UNSAFE.getBoolean(member, ACCESSIBLE);
    }

    /** Whatever the member's module allows. */
    public static void setAccessible(AccessibleObject member, boolean accessible) {
        UNSAFE.putBoolean(member, ACCESSIBLE, accessible);
    }
}
