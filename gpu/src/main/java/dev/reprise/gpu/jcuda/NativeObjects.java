package dev.reprise.gpu.jcuda;

import java.lang.invoke.MethodHandle;
import java.lang.reflect.Field;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The native value in a {@code jcuda.NativePointerObject}. */
public final class NativeObjects {
    private static final String ROOT = "jcuda.NativePointerObject";

    private static final ClassValue<Field> VALUE = new ClassValue<>() {
        @Override
        protected Field computeValue(Class<?> type) {
            return Fields.find(type, ROOT, "nativePointer");
        }
    };

    private static volatile @Nullable Field firstFound;

    /** The first JCuda's field as a constant, which the JIT reads with one load. A restored program's launches need that. */
    private static final class First {
        static final Class<?> OWNER = Objects.requireNonNull(firstFound).getDeclaringClass();
        static final MethodHandle GETTER = Fields.getterOfLong(Objects.requireNonNull(firstFound));
    }

    private NativeObjects() {}

    /** As in JCuda, null stands for 0. */
    public static long get(@Nullable Object object) {
        if (object == null) {
            return 0;
        } else if (firstFound == null) {
            synchronized (VALUE) {
                firstFound = Objects.requireNonNullElse(firstFound, VALUE.get(object.getClass()));
            }
        }
        if (!First.OWNER.isInstance(object)) {
            return Fields.getLong(VALUE.get(object.getClass()), object);
        }
        try {
            return (long) First.GETTER.invokeExact(object);
        } catch (Throwable e) {
            throw new IllegalStateException(e);
        }
    }

    public static void set(Object object, long value) {
        Fields.set(VALUE.get(object.getClass()), object, value);
    }

    static boolean isOne(Class<?> type) {
        return Fields.ancestor(type, ROOT) != null;
    }

    /** A new handle object of the JCuda class that {@code like} has or extends. */
    static Object handle(Object like, long value) {
        Class<?> type = like.getClass();
        while (!Bindings.isHandle(type.getName())) {
            type = type.getSuperclass();
        }
        Object handle = Fields.create(type);
        set(handle, value);
        return handle;
    }
}
