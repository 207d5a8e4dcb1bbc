package dev.reprise.agent;

import java.io.IOException;
import java.util.Objects;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import jdk.internal.misc.Unsafe;

/**
 * Defines the hooks in the boot loader. Appending a jar to the boot class path would need a file for it, and would
 * switch off class data sharing for the program.
 */
final class BootHooks {
    private static final String SUFFIX = ".class";

    private BootHooks() {}

    static void define() throws IOException {
        try (ZipInputStream jar =
                new ZipInputStream(Objects.requireNonNull(BootHooks.class.getResourceAsStream("/hooks.jar")))) {
            for (ZipEntry entry = jar.getNextEntry(); entry != null; entry = jar.getNextEntry()) {
                String file = entry.getName();
                if (file.endsWith(SUFFIX)) {
                    String name =
                            file.substring(0, file.length() - SUFFIX.length()).replace('/', '.');
                    byte[] bytes = jar.readAllBytes();
                    Unsafe.getUnsafe().defineClass(name, bytes, 0, bytes.length, null, null);
                }
            }
        }
    }
}
