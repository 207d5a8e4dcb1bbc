package dev.reprise.jvm.heap;

import static dev.reprise.jvm.vm.Internals.UNSAFE;

import dev.reprise.jvm.program.Program;
import dev.reprise.jvm.vm.Internals;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Saves the JDK's static fields in which it keeps the program's generators, pools, counters and registrations. A final one can be
 * overwritten because a restored JVM has hardly used it, so that no compiled code has folded it.
 */
public final class SharedStatics implements Handler {
    private static final Map<String, List<String>> FIELDS = Map.ofEntries(
            Map.entry("java.lang.Math$RandomNumberGeneratorHolder", List.of("randomNumberGenerator")),
            Map.entry("java.lang.StrictMath$RandomNumberGeneratorHolder", List.of("randomNumberGenerator")),
            Map.entry("java.lang.Thread", List.of("threadInitNumber")),
            Map.entry("java.lang.Thread$ThreadNumbering", List.of("next")),
            Map.entry("java.sql.DriverManager", List.of("registeredDrivers")),
            Map.entry("java.util.Collections", List.of("r")),
            Map.entry("java.util.Timer", List.of("nextSerialNumber")),
            Map.entry("java.util.concurrent.CompletableFuture", List.of("ASYNC_POOL")),
            Map.entry("java.util.concurrent.CompletableFuture$Delayer", List.of("delayer")),
            Map.entry("java.util.concurrent.Executors$DefaultThreadFactory", List.of("poolNumber")),
            Map.entry("java.util.concurrent.ForkJoinPool", List.of("common", "poolIds")),
            Map.entry("java.util.concurrent.SubmissionPublisher", List.of("ASYNC_POOL")),
            Map.entry("java.util.logging.FileHandler", List.of("locks")),
            Map.entry("java.util.logging.Level$KnownLevel", List.of("nameToLevels", "intToLevels")),
            Map.entry("java.util.logging.LogManager", List.of("manager")),
            Map.entry("java.util.logging.LogRecord", List.of("globalSequenceNumber")),
            Map.entry("java.util.logging.Logger", List.of("global")));

    private final Program program;

    public SharedStatics(Program program) {
        this.program = program;
    }

    static boolean isSaved(Field field) {
        return FIELDS.getOrDefault(field.getDeclaringClass().getName(), List.of())
                .contains(field.getName());
    }

    @Override
    public String name() {
        return "statics";
    }

    @Override
    public void write(HeapWriter heap) {
        List<Field> fields = new ArrayList<>();
        for (Class<?> type : program.loadedClasses()) {
            if (FIELDS.containsKey(type.getName()) && Program.isJdk(type) && Internals.isInitialised(type)) {
                // Not every JDK has them all.
                Stream.of(type.getDeclaredFields())
                        .filter(SharedStatics::isSaved)
                        .forEach(fields::add);
            }
        }
        heap.out().writeCount(fields.size());
        for (Field field : fields) {
            heap.out().writeText(field.getDeclaringClass().getName());
            heap.out().writeText(field.getName());
            Object value = field.getType() == int.class
                    ? (Object) UNSAFE.getInt(field.getDeclaringClass(), UNSAFE.staticFieldOffset(field))
                    : Internals.getStatic(field);
            heap.writeRoot(value, Paths.shortName(field.getDeclaringClass()) + "." + field.getName());
        }
    }

    @Override
    public void read(HeapReader heap) {
        for (int left = heap.in().readCount(); left > 0; left--) {
            Class<?> owner = program.load(heap.in().readText());
            UNSAFE.ensureClassInitialized(owner);
            long offset =
                    UNSAFE.staticFieldOffset(Internals.field(owner, heap.in().readText()));
            Object value = heap.read();
            // Until then the JDK's initialisers may run, and must not meet an empty pool.
            heap.afterFilling(() -> {
                if (value instanceof Integer number) {
                    UNSAFE.putIntVolatile(owner, offset, number);
                } else {
                    UNSAFE.putReferenceVolatile(owner, offset, value);
                }
            });
        }
    }
}
