package dev.reprise.launcher;

import java.io.File;
import java.lang.instrument.Instrumentation;
import java.lang.reflect.InvocationTargetException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The jar's two entry points. */
public final class Launcher {
    private Launcher() {}

    public static void premain(String options, Instrumentation instrumentation) throws Throwable {
        File jar = jar();
        if (isCommandLine(jar) || isLoadedAlready(instrumentation)) {
            return;
        }
        ClassLoader loader = new PrivateLoader(jar);
        Set<Module> ours = Set.of(loader.getUnnamedModule());
        Map<String, Set<Module>> opens = new HashMap<>();
        for (String name : List.of("java.lang", "jdk.internal.access", "jdk.internal.misc", "jdk.internal.reflect")) {
            opens.put(name, ours);
        }
        instrumentation.redefineModule(Object.class.getModule(), Set.of(), Map.of(), opens, Set.of(), Map.of());
        Class<?>[] types = {File.class, String.class, Instrumentation.class};
        call(loader, "dev.reprise.agent.Agent", types, jar, options == null ? "" : options, instrumentation);
    }

    public static void main(String[] arguments) throws Throwable {
        File jar = jar();
        call(
                new PrivateLoader(jar),
                "dev.reprise.agent.cli.Cli",
                new Class<?>[] {File.class, String[].class},
                jar,
                arguments);
    }

    private static File jar() throws Exception {
        return new File(Launcher.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
    }

    /** With the agent in JAVA_TOOL_OPTIONS, it also starts in the JVM that runs {@code restore}. */
    private static boolean isCommandLine(File jar) throws Exception {
        return new File(System.getProperty("java.class.path", ""))
                .getCanonicalFile()
                .equals(jar.getCanonicalFile());
    }

    /** Likewise, the restored JVM gets it twice. */
    private static boolean isLoadedAlready(Instrumentation instrumentation) {
        for (Class<?> type : instrumentation.getAllLoadedClasses()) {
            if (type.getName().equals("dev.reprise.hooks.SafePoint")) {
                return true;
            }
        }
        return false;
    }

    private static void call(ClassLoader loader, String className, Class<?>[] types, Object... arguments)
            throws Throwable {
        try {
            loader.loadClass(className).getMethod("start", types).invoke(null, arguments);
        } catch (InvocationTargetException e) {
            throw e.getCause();
        }
    }
}
