package dev.reprise.suite;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Finds the programs in the suite's jar. Its own annotation stands for a program that has none. */
@Needs
final class Catalogue {
    private Catalogue() {}

    /** All of them, if none is named. */
    static List<Class<?>> chosen(Path jar, List<String> names) throws IOException, ClassNotFoundException {
        Map<String, Class<?>> all = new TreeMap<>();
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            for (ZipEntry entry : Collections.list(zip.entries())) {
                if (entry.getName().matches("dev/reprise/suite/programs/\\w+\\.class")) {
                    String name = entry.getName().replace(".class", "").replace('/', '.');
                    Class<?> type = Class.forName(name, false, Catalogue.class.getClassLoader());
                    if (Arrays.stream(type.getMethods())
                            .anyMatch(m -> m.getName().equals("main"))) {
                        all.put(type.getSimpleName(), type);
                    }
                }
            }
        }
        List<Class<?>> chosen = new ArrayList<>();
        for (String name : names.isEmpty() ? all.keySet() : names) {
            if (!all.containsKey(name)) {
                throw new IllegalArgumentException("There is no program " + name + ", only " + all.keySet());
            }
            chosen.add(all.get(name));
        }
        return chosen;
    }

    static Needs needsOf(Class<?> program) {
        return Objects.requireNonNullElse(
                program.getAnnotation(Needs.class), Catalogue.class.getAnnotation(Needs.class));
    }
}
