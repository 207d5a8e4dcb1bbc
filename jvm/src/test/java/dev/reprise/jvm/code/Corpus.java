package dev.reprise.jvm.code;

import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Real bytecode to try things on: the classes of a library on the test class path. */
final class Corpus {
    private Corpus() {}

    /** By class name. */
    static Map<String, byte[]> jarOf(Class<?> member) throws IOException, URISyntaxException {
        Path path = Path.of(
                member.getProtectionDomain().getCodeSource().getLocation().toURI());
        Map<String, byte[]> classes = new TreeMap<>();
        try (ZipFile jar = new ZipFile(path.toFile())) {
            for (ZipEntry entry : Collections.list(jar.entries())) {
                String name = entry.getName();
                if (name.endsWith(".class") && !name.contains("-")) {
                    classes.put(
                            name.replace(".class", "").replace('/', '.'),
                            jar.getInputStream(entry).readAllBytes());
                }
            }
        }
        return classes;
    }
}
