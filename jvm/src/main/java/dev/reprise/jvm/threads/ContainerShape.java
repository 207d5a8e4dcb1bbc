package dev.reprise.jvm.threads;

import dev.reprise.jvm.heap.HeapReader;
import dev.reprise.jvm.heap.InstanceShape;
import dev.reprise.jvm.vm.Internals;
import java.lang.invoke.MethodType;

/** What an executor lists its threads in from JDK 21 on. It gets a new key in the JVM's registry of those. */
final class ContainerShape extends InstanceShape {
    private static final String KEY = "key";

    ContainerShape(Class<?> type) {
        super(type, field -> !field.getName().equals(KEY));
    }

    @Override
    public void readBody(Object container, HeapReader reader) {
        super.readBody(container, reader);
        Class<?> type = container.getClass();
        try {
            Object key = Internals.lookup()
                    .findStatic(
                            Internals.jdkClass("jdk.internal.vm.ThreadContainers"),
                            "registerContainer",
                            MethodType.methodType(Object.class, type.getSuperclass()))
                    .invoke(container);
            Internals.UNSAFE.putReference(container, Internals.offset(type, KEY), key);
        } catch (Throwable e) {
            throw Internals.unsupported(e);
        }
    }
}
