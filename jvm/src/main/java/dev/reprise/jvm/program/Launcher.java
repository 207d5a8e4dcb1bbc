package dev.reprise.jvm.program;

import java.io.File;
import java.io.IOException;
import java.util.Objects;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;

/**
 * How the program's main class is reached. A Spring Boot jar has a launcher, which makes a class loader for the jars
 * inside it and calls the real main class. That launcher belongs to the environment, and runs again on a restore.
 */
record Launcher(String mainClass, boolean hasOwnLoader) {
    static Launcher ofThisJvm() {
        String classPath = System.getProperty("java.class.path", "");
        String command = System.getProperty("sun.java.command", "");
        if (classPath.isEmpty() || !(command + " ").startsWith(classPath + " ") || !new File(classPath).isFile()) {
            String first = command.split(" ", 2)[0];
            String module = System.getProperty("jdk.module.main");
            String name = module == null
                    ? first
                    : first.contains("/") ? first.substring(module.length() + 1) : mainOf(module);
            return new Launcher(name.replace('/', '.'), false);
        }
        try (JarFile jar = new JarFile(classPath)) {
            Attributes attributes = Objects.requireNonNullElseGet(jar.getManifest(), Manifest::new)
                    .getMainAttributes();
            String start = attributes.getValue("Start-Class");
            String name = start != null ? start : Objects.requireNonNullElse(attributes.getValue("Main-Class"), "");
            return new Launcher(name.trim().replace('/', '.'), start != null);
        } catch (IOException e) {
            // The JVM's own launcher is about to report it.
            return new Launcher("", false);
        }
    }

    private static String mainOf(String module) {
        return ModuleLayer.boot()
                .findModule(module)
                .flatMap(found -> found.getDescriptor().mainClass())
                .orElse("");
    }
}
