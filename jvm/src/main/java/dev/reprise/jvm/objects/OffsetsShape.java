package dev.reprise.jvm.objects;

import dev.reprise.jvm.heap.InstanceShape;
import dev.reprise.jvm.vm.Internals;
import java.lang.invoke.VarHandle;
import java.util.List;

/** An object that knows where fields lie, and so is right only in a JVM that lays objects out the same way. */
final class OffsetsShape extends InstanceShape {
    private static final List<String> NAMES = List.of(
            "sun.misc.Unsafe",
            "java.io.ObjectStreamClass$FieldReflector",
            "java.util.concurrent.atomic.AtomicIntegerFieldUpdater$",
            "java.util.concurrent.atomic.AtomicLongFieldUpdater$",
            "java.util.concurrent.atomic.AtomicReferenceFieldUpdater$");

    OffsetsShape(Class<?> type) {
        // A VarHandle's other fields are caches.
        super(
                type,
                field -> field.getDeclaringClass() != VarHandle.class
                        || field.getName().equals("vform")
                        || field.getName().equals("exact"));
    }

    static boolean covers(Class<?> type) {
        for (String name : NAMES) {
            if (type.getName().startsWith(name)) {
                return !type.isHidden();
            }
        }
        return VarHandle.class.isAssignableFrom(type);
    }

    @Override
    public String layout() {
        return super.layout() + "header:" + Internals.offset(Integer.class, "value") + " reference:"
                + Internals.UNSAFE.arrayIndexScale(Object[].class);
    }
}
