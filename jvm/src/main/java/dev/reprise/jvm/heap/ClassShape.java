package dev.reprise.jvm.heap;

import dev.reprise.jvm.program.Program;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A {@code Class} object, by name. */
public final class ClassShape implements Shape {
    public static final List<Class<?>> PRIMITIVES = List.of(
            boolean.class,
            byte.class,
            char.class,
            short.class,
            int.class,
            long.class,
            float.class,
            double.class,
            void.class);

    private final Program program;

    ClassShape(Program program) {
        this.program = program;
    }

    @Override
    public @Nullable String obstacle(Object object) {
        Class<?> type = (Class<?>) object;
        String why = type.isHidden() ? "which has no name to load it by" : Shapes.whyNotLoadable(type, program);
        return why == null ? null : "the class " + type.getName() + ", " + why;
    }

    @Override
    public void writeHead(Object object, HeapWriter writer) {
        writer.out().writeText(((Class<?>) object).getName());
    }

    @Override
    public boolean isPermanent(Object object) {
        return true;
    }

    @Override
    public Object readHead(HeapReader reader) {
        String name = reader.in().readText();
        for (Class<?> primitive : PRIMITIVES) {
            if (primitive.getName().equals(name)) {
                return primitive;
            }
        }
        return program.load(name);
    }
}
