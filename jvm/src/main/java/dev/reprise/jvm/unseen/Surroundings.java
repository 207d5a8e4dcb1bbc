package dev.reprise.jvm.unseen;

import dev.reprise.jvm.heap.Handler;
import dev.reprise.jvm.heap.HeapWriter;
import dev.reprise.jvm.heap.Remedies;
import dev.reprise.jvm.program.Origin;
import dev.reprise.jvm.program.Program;
import dev.reprise.jvm.vm.IdentityHashes;
import dev.reprise.jvm.vm.Internals;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.lang.reflect.Proxy;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Finds what the program has changed in the JVM around it, where that can be told by looking. */
final class Surroundings implements Handler {
    private static final Class<?> LIBRARIES = Internals.jdkClass("jdk.internal.loader.NativeLibraries");

    private final Program program;
    private final InputStream input = System.in;
    private final PrintStream output = System.out;
    private final PrintStream error = System.err;
    private final Set<String> librariesFromStart = nativeLibraries();

    Surroundings(Program program) {
        this.program = program;
    }

    @Override
    public String name() {
        return "surroundings";
    }

    @Override
    @SuppressWarnings("removal") // A program on JDK 17 may still install a security manager.
    public List<String> obstacles() {
        List<String> obstacles = new ArrayList<>();
        if (!IdentityHashes.canInstall()) {
            obstacles.add("This JVM's object headers do not let Reprise restore identity hashes. "
                    + "Remove -XX:+UseBiasedLocking if it is set.");
        }
        if (isPartWayThroughInput()) {
            obstacles.add("The program has read part of its standard input, and a restore could not carry on from "
                    + "there. Read all of it at the start.");
        }
        if (System.getSecurityManager() != null || Internals.getStatic(URL.class, "factory") != null) {
            obstacles.add("The program has installed a security manager or a URL handler factory, which Reprise "
                    + "cannot save. Run it without.");
        }
        for (Object pid : runningChildren()) {
            obstacles.add("The program's child process " + pid + " is running. Reprise cannot save that: "
                    + Remedies.FOR_A_CHILD);
        }
        for (Class<?> type : program.initialised(Origin.FOREIGN)) {
            if (type.getClassLoader() == program.loader() && !Proxy.isProxyClass(type)) {
                obstacles.add("The class " + type.getName() + " has no file on the class path, so a restore could not "
                        + "load it. Put its file back, or generate it ahead of time.");
            }
        }
        return obstacles;
    }

    /** The JVM's own streams are not saved, so nothing may stay in their buffers. */
    @Override
    public void write(HeapWriter heap) {
        if (!heap.isRehearsal()) {
            output.flush();
            error.flush();
        }
        for (String library : programsLibraries()) {
            heap.refuseNative(
                    "The program has loaded the native library " + library
                            + ", whose state Reprise cannot see. Run it without that library.",
                    NativeAddresses.now());
        }
    }

    /** The JDK waits for each process that it has started. */
    private static Set<?> runningChildren() {
        Class<?> handles = Internals.jdkClass("java.lang.ProcessHandleImpl");
        return Internals.isInitialised(handles)
                ? ((Map<?, ?>) Objects.requireNonNull(Internals.getStatic(handles, "completions"))).keySet()
                : Set.of();
    }

    private boolean isPartWayThroughInput() {
        if (input instanceof BufferedInputStream buffered
                && Internals.UNSAFE.getInt(buffered, Internals.offset(BufferedInputStream.class, "pos"))
                        < Internals.UNSAFE.getInt(buffered, Internals.offset(BufferedInputStream.class, "count"))) {
            return true;
        }
        Path file = Path.of("/proc/self/fd/0");
        try {
            if (!Files.isRegularFile(file)) {
                return false;
            }
            String firstLine =
                    Files.readAllLines(Path.of("/proc/self/fdinfo/0")).get(0);
            long position = Long.parseLong(firstLine.substring("pos:".length()).trim());
            return position > 0 && position < Files.size(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Set<String> programsLibraries() {
        Set<String> libraries = nativeLibraries();
        libraries.removeAll(librariesFromStart);
        Object ours =
                Internals.get(Objects.requireNonNull(getClass().getClassLoader()), ClassLoader.class, "libraries");
        Map<?, ?> byPath = (Map<?, ?>) Internals.get(Objects.requireNonNull(ours), LIBRARIES, "libraries");
        libraries.removeAll(Objects.requireNonNull(byPath).keySet());
        String jdk = System.getProperty("java.home") + "/";
        libraries.removeIf(path -> path.startsWith(jdk) || program.bindings().includesNativeLibrary(path));
        return libraries;
    }

    private static Set<String> nativeLibraries() {
        Set<?> loaded = (Set<?>) Objects.requireNonNull(Internals.getStatic(LIBRARIES, "loadedLibraryNames"));
        Set<String> paths = new HashSet<>();
        synchronized (loaded) {
            loaded.forEach(path -> paths.add((String) path));
        }
        return paths;
    }
}
