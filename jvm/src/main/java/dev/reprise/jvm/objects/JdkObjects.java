package dev.reprise.jvm.objects;

import dev.reprise.jvm.heap.Handler;
import dev.reprise.jvm.heap.InstanceShape;
import dev.reprise.jvm.heap.Recipe;
import dev.reprise.jvm.heap.Shape;
import dev.reprise.jvm.program.Program;
import java.io.ObjectStreamClass;
import java.util.List;
import java.util.ResourceBundle;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;

/** Saves the JDK's objects that are tied to the JVM that made them. */
public final class JdkObjects implements Handler {
    private final Program program;

    /** Made on first use, to keep them out of the JVM's start. */
    private List<Recipe.Book> books = List.of();

    public JdkObjects(Program program) {
        this.program = program;
    }

    @Override
    public String name() {
        return "objects";
    }

    @Override
    public List<Recipe.Book> books() {
        if (books.isEmpty()) {
            books = List.of(
                    new ReflectionBook(program),
                    new InvokeBook(),
                    new ServicesBook(),
                    new SerialClasses(),
                    new ManagementBook());
        }
        return books;
    }

    @Override
    public @Nullable Shape shapeOf(Class<?> type) {
        if (OffsetsShape.covers(type)) {
            return new OffsetsShape(type);
        } else if (ClassValue.class.isAssignableFrom(type)) {
            return new ClassValueShape(type, program);
        } else if (ResourceBundle.class.isAssignableFrom(type)) {
            return new InstanceShape(
                    type,
                    field -> field.getDeclaringClass() != ResourceBundle.class
                            || !field.getName().equals("cacheKey"));
        } else if (type == ServiceLoader.class) {
            return new ServiceLoaderShape();
        }
        return type == ObjectStreamClass.class ? new SerialClasses() : HandleShapes.of(type);
    }
}
