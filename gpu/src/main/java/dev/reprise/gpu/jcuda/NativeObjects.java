package dev.reprise.gpu.jcuda;

import java.lang.reflect.Field;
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

    private NativeObjects() {}

    /** As in JCuda, null stands for 0. */
    public static long get(@Nullable Object object) {
        return object == null ? 0 : Fields.getLong(VALUE.get(object.getClass()), object);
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
