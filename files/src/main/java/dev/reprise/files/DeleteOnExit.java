package dev.reprise.files;

import dev.reprise.jvm.heap.HeapReader;
import dev.reprise.jvm.heap.HeapWriter;
import dev.reprise.jvm.vm.Internals;
import java.io.File;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** The JDK's list for {@link File#deleteOnExit}. */
final class DeleteOnExit {
    private final List<String> restored = new ArrayList<>();
    private List<String> others = List.of();

    /** What is on the list before the program starts is not the program's. */
    void start() {
        others = list();
    }

    void write(HeapWriter heap) {
        List<String> names = list();
        names.removeAll(others);
        heap.out().writeCount(names.size());
        names.forEach(heap.out()::writeText);
    }

    void read(HeapReader heap) {
        for (int left = heap.in().readCount(); left > 0; left--) {
            restored.add(heap.in().readText());
        }
    }

    void resume() {
        for (String name : restored) {
            new File(name).deleteOnExit();
        }
    }

    private static List<String> list() {
        Class<?> hook = Internals.jdkClass("java.io.DeleteOnExitHook");
        List<String> names = new ArrayList<>();
        synchronized (hook) {
            if (Internals.isInitialised(hook) && Internals.getStatic(hook, "files") instanceof Collection<?> files) {
                for (Object name : files) {
                    names.add((String) name);
                }
            }
        }
        return names;
    }
}
