package dev.reprise.jvm.program;

import dev.reprise.jvm.vm.Internals;
import dev.reprise.seam.RepriseException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Supplier;
import jdk.internal.misc.VM;
import org.jspecify.annotations.Nullable;

/** The classes of the running JVM, sorted by {@link Origin}, with the bytecode that they were loaded from. */
public final class Program {
    private static final String AGENT_FLAG = "-javaagent:";

    private final Launcher launcher = Launcher.ofThisJvm();
    private final ClassLoader system = ClassLoader.getSystemClassLoader();
    private volatile ClassLoader loader = system;
    private final Supplier<Class<?>[]> loadedClasses;
    private volatile @Nullable Census census;
    private final Bindings bindings;
    private final Set<Path> agentJars = findAgentJars();
    private final Map<String, byte[]> loadedBytes = new ConcurrentHashMap<>();
    private final Queue<String> loadingOrder = new ConcurrentLinkedQueue<>();
    private final Set<String> withoutFile = ConcurrentHashMap.newKeySet();
    private final Set<String> withSafePoints = ConcurrentHashMap.newKeySet();
    private final Map<ProtectionDomain, ClassSource> sources = new ConcurrentHashMap<>();
    private final ClassValue<Origin> origins = new ClassValue<>() {
        @Override
        protected Origin computeValue(Class<?> type) {
            return findOrigin(type);
        }
    };

    public Program(Supplier<Class<?>[]> loadedClasses, Bindings bindings) {
        this.loadedClasses = loadedClasses;
        this.bindings = bindings;
    }

    /** Whether the program's loader is one that a launcher has yet to make. */
    public boolean awaitsLoader() {
        return launcher.hasOwnLoader() && loader == system;
    }

    /** Told of every class that is being defined. Returns whether that is in the program's loader. */
    public boolean isDefiningOwn(@Nullable ClassLoader definer, String name) {
        if (awaitsLoader() && definer != null && name.equals(launcher.mainClass())) {
            loader = definer;
            return true;
        }
        return definer == loader && !awaitsLoader();
    }

    public Class<?> launchedClass() {
        return load(launcher.mainClass());
    }

    /** The classes that have no file, in the order in which they were defined. */
    public List<GeneratedClass> generated() {
        Set<String> loaded = new HashSet<>();
        classes(Origin.PROGRAM).forEach(type -> loaded.add(type.getName()));
        return loadingOrder.stream()
                .filter(name -> loaded.contains(name) && withoutFile.contains(name))
                .map(name -> new GeneratedClass(name, Objects.requireNonNull(loadedBytes.get(name))))
                .toList();
    }

    boolean hasFile(String className) {
        return loader.getResource(classFile(className)) != null;
    }

    public ClassLoader loader() {
        return loader;
    }

    public Bindings bindings() {
        return bindings;
    }

    public Origin origin(Class<?> type) {
        return origins.get(type);
    }

    public Class<?>[] loadedClasses() {
        Census taken = census;
        return taken != null ? taken.all() : loadedClasses.get();
    }

    /** While the program stands still it loads no class, so one list of them serves until this is undone. */
    public void setStopped(boolean isStopped) {
        census = isStopped ? new Census(loadedClasses.get(), this) : null;
    }

    /** The loaded classes of one origin, without arrays and hidden classes. */
    public List<Class<?>> classes(Origin origin) {
        Census taken = census;
        return new ArrayList<>((taken != null ? taken : new Census(loadedClasses.get(), this)).of(origin));
    }

    public List<Class<?>> initialised(Origin origin) {
        List<Class<?>> classes = classes(origin);
        classes.removeIf(type -> !Internals.isInitialised(type));
        return classes;
    }

    /** Loads a class of the program or the JDK, without initialising it. */
    public Class<?> load(String name) {
        try {
            return Class.forName(name, false, loader);
        } catch (ClassNotFoundException | LinkageError e) {
            throw new RepriseException(
                    "The class " + name + " cannot be loaded (" + e + "). Put the program's files back as they were.",
                    e);
        }
    }

    /** Keeps a class's bytecode, as its file may change or go while the program runs. */
    public void noteLoading(String name, byte[] bytes) {
        if (loadedBytes.putIfAbsent(name, bytes) == null) {
            loadingOrder.add(name);
        }
    }

    /** Whether a class that is being loaded from here is the program's own, and so gets safe points. */
    public boolean getsSafePoints(String name, @Nullable ProtectionDomain domain) {
        return domain != null && !agentJars.contains(source(domain).path()) && !bindings.includesClass(outerName(name));
    }

    public void noteSafePoints(String name) {
        withSafePoints.add(name);
    }

    public boolean hasSafePoints(Class<?> type) {
        return type.getClassLoader() == loader && withSafePoints.contains(type.getName());
    }

    /** The bytecode before Reprise's own rewriting. */
    public byte[] bytecode(Class<?> type) {
        byte[] bytes = type.getClassLoader() == loader ? loadedBytes.get(type.getName()) : null;
        if (bytes != null) {
            return bytes;
        }
        try (InputStream file = type.getResourceAsStream("/" + classFile(type.getName()))) {
            if (file == null) {
                throw new RepriseException("The class file of " + type.getName() + " cannot be found. Put it back.");
            }
            return file.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The jar or directory that a class came from. */
    @Nullable
    Path location(Class<?> type) {
        return source(type.getProtectionDomain()).path();
    }

    private ClassSource source(ProtectionDomain domain) {
        ClassSource source = sources.get(domain);
        if (source == null) {
            // Not by computeIfAbsent: this may load classes, and so come here again.
            source = new ClassSource(domain);
            sources.put(domain, source);
        }
        return source;
    }

    /** The name of the top-level class that this one is, or is nested in. */
    static String outerName(Class<?> type) {
        return outerName(type.getName());
    }

    private static String outerName(String name) {
        int nested = name.indexOf('$');
        return nested < 0 ? name : name.substring(0, nested);
    }

    static String classFile(String className) {
        return className.replace('.', '/') + ".class";
    }

    public static boolean isJdk(Class<?> type) {
        Module module = type.getModule();
        return module.getLayer() == ModuleLayer.boot()
                && (module.getName().startsWith("java.") || module.getName().startsWith("jdk."));
    }

    /** Whether the origin is {@link Origin#TOOL}. This reads no file, and never parks or waits. */
    public boolean isTool(Class<?> type) {
        ClassLoader owner = type.getClassLoader();
        if (owner == loader && !awaitsLoader()) {
            return agentJars.contains(location(type));
        }
        return !isJdk(type) && (owner == null || owner == system || owner == Program.class.getClassLoader());
    }

    /** Such a class is there again in a restored JVM, with statics of its own. */
    public boolean isLaunchers(Class<?> type) {
        return launcher.hasOwnLoader()
                && type.getClassLoader() == system
                && !bindings.includesPackageOf(type.getName())
                && !isJdk(type)
                && !agentJars.contains(location(type));
    }

    private Origin findOrigin(Class<?> type) {
        if (type.isArray()) {
            return origin(type.getComponentType());
        }
        if (isJdk(type)) {
            return Origin.JDK;
        }
        if (isTool(type)) {
            return bindings.includesPackageOf(type.getName()) ? Origin.BINDING : Origin.TOOL;
        } else if (type.getClassLoader() != loader) {
            return Origin.FOREIGN;
        }
        if (type.isHidden()) {
            return type.getNestHost() == type ? Origin.FOREIGN : origin(type.getNestHost());
        }
        if (!source(type.getProtectionDomain()).surelyHas(classFile(type.getName())) && !hasFile(type.getName())) {
            if (Proxy.isProxyClass(type) || !loadedBytes.containsKey(type.getName())) {
                return Origin.FOREIGN;
            }
            withoutFile.add(type.getName());
        }
        return bindings.includesClass(outerName(type)) ? Origin.BINDING : Origin.PROGRAM;
    }

    private static Set<Path> findAgentJars() {
        Set<Path> jars = new HashSet<>();
        for (String flag : VM.getRuntimeArguments()) {
            if (flag.startsWith(AGENT_FLAG)) {
                try {
                    jars.add(Path.of(flag.substring(AGENT_FLAG.length()).split("=", 2)[0])
                            .toRealPath());
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }
        }
        return jars;
    }
}
