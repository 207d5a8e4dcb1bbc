package dev.reprise.jvm.unseen;

import dev.reprise.jvm.heap.Handler;
import dev.reprise.jvm.heap.HeapReader;
import dev.reprise.jvm.heap.HeapWriter;
import dev.reprise.jvm.stream.Input;
import dev.reprise.jvm.stream.Output;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Saves the system properties that the program has changed. The others belong to the node. */
final class ChangedProperties implements Handler {
    private final Map<Object, Object> atStart = new HashMap<>();

    @Override
    public String name() {
        return "properties";
    }

    @Override
    public void starting() {
        atStart.putAll(System.getProperties());
    }

    /** The JDK's classes read properties as they start, and a restore starts many. */
    @Override
    public void writeFirst(Output out) {
        changed().forEach((name, value) -> {
            if (value instanceof String text) {
                out.writeBoolean(true);
                out.writeText(name);
                out.writeText(text);
            }
        });
        out.writeBoolean(false);
    }

    @Override
    public void readFirst(Input in) {
        while (in.readBoolean()) {
            System.getProperties().put(in.readText(), in.readText());
        }
    }

    /** Values keep their identity, and need not be strings. */
    @Override
    public void write(HeapWriter heap) {
        Map<String, @Nullable Object> changed = changed();
        heap.out().writeCount(changed.size());
        changed.forEach((name, value) -> {
            heap.out().writeText(name);
            heap.writeRoot(value, "the property " + name);
        });
    }

    @Override
    public void read(HeapReader heap) {
        for (int left = heap.in().readCount(); left > 0; left--) {
            String name = heap.in().readText();
            Object value = heap.read();
            if (value == null) {
                System.getProperties().remove(name);
            } else {
                System.getProperties().put(name, value);
            }
        }
    }

    private Map<String, @Nullable Object> changed() {
        Map<String, @Nullable Object> changed = new HashMap<>();
        Set<Object> keys = new HashSet<>(atStart.keySet());
        keys.addAll(System.getProperties().keySet());
        for (Object key : keys) {
            Object value = System.getProperties().get(key);
            if (value != atStart.get(key) && key instanceof String name) {
                changed.put(name, value);
            }
        }
        return changed;
    }
}
