package dev.reprise.programs;

import java.util.TreeSet;
import java.util.logging.Logger;

/** Prints what it can see of the JVM around it, which the agent must leave as it is. */
public final class Observer {
    private Observer() {}

    static boolean sees(String className) {
        return ClassLoader.getSystemResource(className.replace('.', '/') + ".class") != null;
    }

    public static void main(String[] args) {
        // This takes effect only if nothing has started java.util.logging yet.
        System.setProperty("java.util.logging.config.class", Configuration.class.getName());
        Steps.print("started");
        Logger.getLogger("observer").fine("not shown");
        System.out.println(Thread.activeCount() + " "
                + new TreeSet<>(System.getProperties().stringPropertyNames())
                        .stream()
                                .filter(name -> name.contains("jn") || name.contains("reprise"))
                                .toList());
        System.out.println(sees("com.sun.jna.Native") || sees("org.slf4j.Logger") || sees("org.objectweb.asm.Type"));
    }

    public static final class Configuration {
        public Configuration() {
            System.out.println("logging configured by the program");
        }
    }
}
