package dev.reprise.jvm.heap;

import static dev.reprise.jvm.vm.Internals.UNSAFE;

import dev.reprise.jvm.program.Origin;
import dev.reprise.jvm.program.Program;
import dev.reprise.jvm.vm.Internals;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Saves the JDK's static fields in which it keeps the program's generators and registrations. A final one can be
 * overwritten because a restored JVM has hardly used it, so that no compiled code has folded it.
 */
public final class SharedStatics implements Handler {
    private static final Map<String, List<String>> FIELDS = Map.of(
            "java.lang.Math$RandomNumberGeneratorHolder", List.of("randomNumberGenerator"),
            "java.lang.StrictMath$RandomNumberGeneratorHolder", List.of("randomNumberGenerator"),
            "java.sql.DriverManager", List.of("registeredDrivers"),
            "java.util.Collections", List.of("r"),
            "java.util.logging.FileHandler", List.of("locks"),
            "java.util.logging.Level$KnownLevel", List.of("nameToLevels", "intToLevels"),
            "java.util.logging.LogManager", List.of("manager"),
            "java.util.logging.LogRecord", List.of("globalSequenceNumber"),
            "java.util.logging.Logger", List.of("global"));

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
            List<String> names = FIELDS.get(type.getName());
            if (names != null && program.origin(type) == Origin.JDK && Internals.isInitialised(type)) {
                names.forEach(name -> fields.add(Internals.field(type, name)));
            }
        }
        heap.out().writeCount(fields.size());
        for (Field field : fields) {
            heap.out().writeText(field.getDeclaringClass().getName());
            heap.out().writeText(field.getName());
            heap.writeRoot(
                    Internals.getStatic(field), Paths.shortName(field.getDeclaringClass()) + "." + field.getName());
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
            heap.afterFilling(() -> UNSAFE.putReferenceVolatile(owner, offset, value));
        }
    }
}
