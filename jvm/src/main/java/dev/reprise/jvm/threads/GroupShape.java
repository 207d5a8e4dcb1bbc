package dev.reprise.jvm.threads;

import dev.reprise.jvm.heap.HeapReader;
import dev.reprise.jvm.heap.HeapWriter;
import dev.reprise.jvm.heap.InstanceShape;
import dev.reprise.jvm.vm.Internals;
import java.lang.reflect.Method;
import java.util.Set;

/** A thread group. The JVM's two are bound afresh. Another comes back empty, and fills as its threads start. */
final class GroupShape extends InstanceShape {
    private static final Set<String> SAVED = Set.of("parent", "name", "maxPriority", "daemon");
    private static final int OTHER = 0;
    private static final int MAIN = 1;
    private static final int SYSTEM = 2;

    private final ThreadGroup main;

    GroupShape(Class<?> type, ThreadGroup main) {
        super(type, field -> field.getDeclaringClass() != ThreadGroup.class || SAVED.contains(field.getName()));
        this.main = main;
    }

    @Override
    public void writeHead(Object group, HeapWriter writer) {
        writer.out().writeCount(kind(group));
    }

    @Override
    public Object readHead(HeapReader reader) {
        return switch (reader.in().readCount()) {
            case MAIN -> main;
            case SYSTEM -> main.getParent();
            default -> super.readHead(reader);
        };
    }

    @Override
    public void writeBody(Object group, HeapWriter writer) {
        if (kind(group) == OTHER) {
            super.writeBody(group, writer);
        }
    }

    @Override
    public void readBody(Object group, HeapReader reader) {
        if (kind(group) == OTHER) {
            super.readBody(group, reader);
            reader.afterFilling(() -> addToParent((ThreadGroup) group));
        }
    }

    private int kind(Object group) {
        return group == main ? MAIN : group == main.getParent() ? SYSTEM : OTHER;
    }

    private static void addToParent(ThreadGroup group) {
        try {
            String name = Runtime.version().feature() < 19 ? "add" : "synchronizedAddWeak";
            Method add = ThreadGroup.class.getDeclaredMethod(name, ThreadGroup.class);
            add.setAccessible(true);
            add.invoke(group.getParent(), group);
        } catch (ReflectiveOperationException e) {
            throw Internals.unsupported(e);
        }
    }
}
