package dev.reprise.jvm.threads;

import static dev.reprise.jvm.vm.Internals.UNSAFE;

import dev.reprise.jvm.heap.HeapReader;
import dev.reprise.jvm.heap.HeapWriter;
import dev.reprise.jvm.vm.Internals;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The JDK's static fields that hold the program's pools and number its threads. They are saved, not bound afresh.
 * Overwriting a final one is safe only because a restored JVM has not used it, so that no compiled code has folded it.
 */
public final class JdkStatics {
    private static final Map<String, List<String>> FIELDS = Map.of(
            "java.lang.Thread", List.of("threadInitNumber"),
            "java.lang.Thread$ThreadNumbering", List.of("next"),
            "java.util.Timer", List.of("nextSerialNumber"),
            "java.util.concurrent.CompletableFuture", List.of("ASYNC_POOL"),
            "java.util.concurrent.CompletableFuture$Delayer", List.of("delayer"),
            "java.util.concurrent.Executors$DefaultThreadFactory", List.of("poolNumber"),
            "java.util.concurrent.ForkJoinPool", List.of("common", "poolIds"),
            "java.util.concurrent.SubmissionPublisher", List.of("ASYNC_POOL"));

    private JdkStatics() {}

    public static boolean isSaved(Field field) {
        return FIELDS.getOrDefault(field.getDeclaringClass().getName(), List.of())
                .contains(field.getName());
    }

    static void write(HeapWriter heap) {
        List<Field> fields = new ArrayList<>();
        for (String name : FIELDS.keySet()) {
            Class<?> owner = Class.forName(Object.class.getModule(), name);
            if (owner != null && Internals.isInitialised(owner)) {
                Stream.of(owner.getDeclaredFields()).filter(JdkStatics::isSaved).forEach(fields::add);
            }
        }
        heap.out().writeCount(fields.size());
        for (Field field : fields) {
            Class<?> owner = field.getDeclaringClass();
            heap.out().writeText(owner.getName());
            heap.out().writeText(field.getName());
            Object value = field.getType() == int.class
                    ? (Object) UNSAFE.getInt(owner, UNSAFE.staticFieldOffset(field))
                    : Internals.getStatic(field);
            heap.writeRoot(value, owner.getSimpleName() + "." + field.getName());
        }
    }

    static void read(HeapReader heap) {
        for (int left = heap.in().readCount(); left > 0; left--) {
            Class<?> owner = Internals.jdkClass(heap.in().readText());
            UNSAFE.ensureClassInitialized(owner);
            long offset =
                    UNSAFE.staticFieldOffset(Internals.field(owner, heap.in().readText()));
            Object value = heap.read();
            // Until then the JDK's initialisers may run, and must not meet an empty pool.
            heap.afterFilling(() -> {
                if (value instanceof Integer number) {
                    UNSAFE.putInt(owner, offset, number);
                } else {
                    UNSAFE.putReference(owner, offset, value);
                }
            });
        }
    }
}
