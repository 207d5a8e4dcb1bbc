package dev.reprise.gpu.jcuda;

import dev.reprise.replay.Handles;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Shows native code real handles, and the program stable ones. The program's objects never hold a real value, not even
 * for a moment, since other threads may be using them: native code gets copies.
 */
public final class Translator {
    /** The fields of each of JCuda's structs that has a handle among them; none for any other class. */
    private static final ClassValue<List<Field>> STRUCT = new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> type) {
            List<Field> fields = new ArrayList<>();
            boolean hasHandle = false;
            for (Field field : type.getFields()) {
                if (!Modifier.isStatic(field.getModifiers())) {
                    fields.add(field);
                    hasHandle |= Bindings.isHandle(field.getType().getName());
                }
            }
            return hasHandle ? fields : List.of();
        }
    };

    private final Handles handles;
    private final Ordinals ordinals;
    private final Object lock;

    /** @param lock held from a handle's destruction until it is forgotten, in which time the driver may reuse it */
    public Translator(Handles handles, Ordinals ordinals, Object lock) {
        this.ordinals = ordinals;
        this.handles = handles;
        this.lock = lock;
    }

    /** For a handle that native code only reads. This is the path of a launch, so it allocates only the first time. */
    public @Nullable Object real(@Nullable Object handle) {
        if (handle == null || handles.isIdentity()) {
            return handle;
        }
        Handles.Alias alias = handles.alias(NativeObjects.get(handle));
        if (alias == null) {
            return handle;
        }
        Object twin = alias.cached;
        if (twin == null || !twin.getClass().isInstance(handle)) {
            twin = NativeObjects.handle(handle, alias.real());
            alias.cached = twin;
        }
        return twin;
    }

    /** Calls a method with real handles wherever its arguments hold any, and makes those that it stores stable. */
    @Nullable
    Object invoke(NativeMethod method, @Nullable Object[] arguments) {
        return ordinals.isIdentity()
                ? withRealHandles(method, arguments)
                : DeviceArguments.around(ordinals, method, arguments, () -> withRealHandles(method, arguments));
    }

    private @Nullable Object withRealHandles(NativeMethod method, @Nullable Object[] arguments) {
        if (handles.isIdentity()) {
            return method.invoke(arguments);
        }
        List<Runnable> afterwards = new ArrayList<>();
        @Nullable Object[] passed = new Object[arguments.length];
        for (int i = 0; i < passed.length; i++) {
            passed[i] = copy(method.parameters[i], arguments[i], afterwards);
        }
        Object result = method.invoke(passed);
        for (Runnable copyBack : afterwards) {
            copyBack.run();
        }
        return result;
    }

    private static boolean holdsHandles(Class<?> type) {
        return type.isArray()
                ? holdsHandles(type.getComponentType())
                : Bindings.isHandle(type.getName()) || !STRUCT.get(type).isEmpty();
    }

    @SuppressWarnings("ReferenceEquality") // Whether native code replaced an object.
    private @Nullable Object copy(Class<?> type, @Nullable Object original, List<Runnable> afterwards) {
        if (original == null || !holdsHandles(type)) {
            return original;
        }
        if (original instanceof Object[] elements) {
            Object[] copy = (Object[]) Array.newInstance(type.getComponentType(), elements.length);
            for (int i = 0; i < copy.length; i++) {
                copy[i] = copy(type.getComponentType(), elements[i], afterwards);
            }
            return copy;
        }
        if (Bindings.isHandle(type.getName())) {
            long real = handles.real(NativeObjects.get(original));
            Object copy = NativeObjects.handle(original, real);
            afterwards.add(() -> {
                if (NativeObjects.get(copy) != real) {
                    NativeObjects.set(original, stable(copy));
                }
            });
            return copy;
        }
        Object copy = Fields.create(type);
        for (Field field : STRUCT.get(type)) {
            Object before = copy(field.getType(), Fields.get(field, original), afterwards);
            Fields.set(field, copy, before);
            afterwards.add(() -> {
                Object after = Fields.get(field, copy);
                if (field.getType().isPrimitive() ? !Objects.equals(after, before) : after != before) {
                    if (after != null && Bindings.isHandle(field.getType().getName())) {
                        NativeObjects.set(after, stable(after));
                    }
                    Fields.set(field, original, after);
                }
            });
        }
        return copy;
    }

    private long stable(Object realHandle) {
        synchronized (lock) {
            return handles.stable(NativeObjects.get(realHandle));
        }
    }
}
