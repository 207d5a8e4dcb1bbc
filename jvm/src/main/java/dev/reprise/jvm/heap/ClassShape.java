package dev.reprise.jvm.heap;

import dev.reprise.jvm.program.Program;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A {@code Class} object, by name; a lambda's, as for its objects. */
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
    private final LambdaClasses lambdas;

    ClassShape(Program program) {
        this.program = program;
        lambdas = new LambdaClasses(program);
    }

    @Override
    public @Nullable String obstacle(Object object) {
        Class<?> type = (Class<?>) object;
        String why = Shapes.whyNotLoadable(type, program);
        if (why == null && type.isHidden() && !(LambdaClasses.isLambda(type) && lambdas.siteOf(type) != null)) {
            why = "which has no name to load it by";
        }
        return why == null ? null : "the class " + type.getName() + ", " + why;
    }

    @Override
    public void writeHead(Object object, HeapWriter writer) {
        Class<?> type = (Class<?>) object;
        writer.out().writeText(type.isHidden() ? "" : type.getName());
        if (type.isHidden()) {
            writer.writeLambdaClass(type);
        }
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
        return name.isEmpty() ? reader.readLambdaClass() : program.load(name);
    }
}
