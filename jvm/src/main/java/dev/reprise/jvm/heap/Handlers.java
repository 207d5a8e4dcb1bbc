package dev.reprise.jvm.heap;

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
