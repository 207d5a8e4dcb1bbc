package dev.reprise.bench;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Makes a jar of thousands of real classes: the JDK's compiler and XML processors, renamed so as to be a program's. */
final class Library {
    private static final List<String> MODULES = List.of("java.xml", "jdk.compiler");

    private Library() {}

    static Path write(Path jar) throws IOException {
        FileSystem jdk = FileSystems.getFileSystem(URI.create("jrt:/"));
        try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(jar))) {
            for (String module : MODULES) {
                Path root = jdk.getPath("modules", module);
                try (Stream<Path> files = Files.walk(root.resolve("com/sun"))) {
                    for (Path file : files.toList()) {
                        if (file.toString().endsWith(".class")) {
                            out.putNextEntry(
                                    new ZipEntry(rename(root.relativize(file).toString())));
                            out.write(rename(Files.readString(file, ISO_8859_1)).getBytes(ISO_8859_1));
                        }
                    }
                }
            }
        }
        return jar;
    }

    /** The length stays the same, so a class file stays valid. */
    private static String rename(String text) {
        return text.replace("com/sun/", "library/");
    }
}
