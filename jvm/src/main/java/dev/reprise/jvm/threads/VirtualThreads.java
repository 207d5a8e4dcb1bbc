package dev.reprise.jvm.threads;

import dev.reprise.jvm.vm.Internals;
import java.lang.invoke.MethodType;
import java.util.List;
import java.util.stream.Stream;

/** Finds live virtual threads, which are refused: their stacks cannot be read while they are not running. */
final class VirtualThreads {
    private VirtualThreads() {}

    static List<String> obstacles() {
        if (Runtime.version().feature() < 21
                || !Internals.isInitialised(Internals.jdkClass("java.lang.VirtualThread"))) {
            return List.of();
        }
        try {
            Class<?> container = Internals.jdkClass("jdk.internal.vm.ThreadContainer");
            Object root = Internals.lookup()
                    .findStatic(
                            Internals.jdkClass("jdk.internal.vm.ThreadContainers"),
                            "root",
                            MethodType.methodType(container))
                    .invoke();
            return threadsIn(root, container)
                    .filter(ThreadInternals::isVirtual)
                    .limit(1)
                    .map(thread -> "The program runs a virtual thread (" + thread + "), which Reprise cannot save. "
                            + "Use platform threads.")
                    .toList();
        } catch (Throwable e) {
            throw Internals.unsupported(e);
        }
    }

    private static Stream<Thread> threadsIn(Object container, Class<?> type) {
        return Stream.concat(
                call(container, type, "threads").map(Thread.class::cast),
                call(container, type, "children").flatMap(child -> threadsIn(child, type)));
    }

    private static Stream<?> call(Object container, Class<?> type, String method) {
        try {
            return (Stream<?>) Internals.lookup()
                    .findVirtual(type, method, MethodType.methodType(Stream.class))
                    .invoke(container);
        } catch (Throwable e) {
            throw Internals.unsupported(e);
        }
    }
}
