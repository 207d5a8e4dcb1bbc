package dev.reprise.jvm.heap;

import dev.reprise.jvm.stream.Input;
import dev.reprise.jvm.stream.Output;
import dev.reprise.seam.RepriseException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** All the handlers, in the order in which their state is restored. */
public record Handlers(List<Handler> all) {
    /** By name, so that a later release with more handlers can read it. */
    public void write(HeapWriter heap) {
        heap.out().writeCount(all.size());
        for (Handler handler : all) {
            heap.out().writeText(handler.name());
            handler.write(heap);
        }
    }

    public void read(HeapReader heap) {
        for (int left = heap.in().readCount(); left > 0; left--) {
            named(heap.in().readText()).read(heap);
        }
    }

    void writeFirst(Output out) {
        out.writeCount(all.size());
        for (Handler handler : all) {
            out.writeText(handler.name());
            handler.writeFirst(out);
        }
    }

    void readFirst(Input in) {
        for (int left = in.readCount(); left > 0; left--) {
            named(in.readText()).readFirst(in);
        }
    }

    Recipe.@Nullable Book bookFor(Class<?> type) {
        for (Handler handler : all) {
            for (Recipe.Book book : handler.books()) {
                if (book.covers(type)) {
                    return book;
                }
            }
        }
        return null;
    }

    Object make(Recipe recipe) {
        Exception failure = null;
        try {
            for (Handler handler : all) {
                for (Recipe.Book book : handler.books()) {
                    Object made = book.make(recipe);
                    if (made != null) {
                        return made;
                    }
                }
            }
        } catch (ReflectiveOperationException e) {
            failure = e;
        }
        String message = "The snapshot holds the " + recipe.kind() + " " + recipe.parts() + ", which this JVM lacks. "
                + "Restore with the JDK, the collector and the program that it was taken from.";
        throw failure == null ? new RepriseException(message) : new RepriseException(message, failure);
    }

    @Nullable
    Shape shapeOf(Class<?> type) {
        for (Handler handler : all) {
            Shape shape = handler.shapeOf(type);
            if (shape != null) {
                return shape;
            }
        }
        return null;
    }

    private Handler named(String name) {
        for (Handler handler : all) {
            if (handler.name().equals(name)) {
                return handler;
            }
        }
        throw new RepriseException(
                "The snapshot holds " + name + ", which this release cannot restore. Use a later one.");
    }
}
