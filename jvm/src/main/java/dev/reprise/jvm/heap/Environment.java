package dev.reprise.jvm.heap;

import dev.reprise.jvm.program.JdkTypes;
import dev.reprise.jvm.program.Origin;
import dev.reprise.jvm.program.Program;
import dev.reprise.jvm.vm.Internals;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.charset.Charset;
import java.nio.file.FileSystems;
import java.util.Collections;
import java.util.Currency;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The objects that every JVM has its own of. They are saved by name and bound afresh, and so keep their identity. */
public final class Environment {
    private static final String FIELD = "field ";
    private static final String CHARSET = "charset ";
    private static final String CURRENCY = "currency ";

    private final Program program;
    private final Thread main;
    private final Map<String, Object> standardStreams =
            Map.of("standard input", System.in, "standard output", System.out, "standard error", System.err);
    private final Map<String, Supplier<Object>> handlersSingles = new HashMap<>();
    private final Set<Class<?>> scanned = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Set<Class<?>> namedTypes = Collections.newSetFromMap(new IdentityHashMap<>());
    private final IdentityHashMap<Object, String> names = new IdentityHashMap<>();

    public Environment(Program program, Thread main) {
        this.program = program;
        this.main = main;
    }

    public void addSinglesOf(Handler handler) {
        handlersSingles.putAll(handler.singles());
    }

    /** Learns the constants of the classes that were initialised since the last call. */
    public synchronized void update() {
        singles().forEach((name, single) -> add(single, name));
        for (Class<?> type : program.loadedClasses()) {
            if (!type.isArray() && !scanned.contains(type) && Internals.isInitialised(type)) {
                scanned.add(type);
                if (!type.isHidden() && holdsConstants(type)) {
                    scan(type);
                }
            }
        }
    }

    /** Spares the walk a look-up for most objects. */
    boolean mayName(Class<?> type) {
        return namedTypes.contains(type)
                || Enum.class.isAssignableFrom(type)
                || Charset.class.isAssignableFrom(type)
                || type == Currency.class;
    }

    @Nullable
    String nameOf(Object object) {
        if (object instanceof Enum<?> constant && Program.isJdk(constant.getDeclaringClass())) {
            return FIELD + constant.getDeclaringClass().getName() + "." + constant.name();
        } else if (object instanceof Charset charset && Program.isJdk(charset.getClass())) {
            return CHARSET + charset.name();
        } else if (object instanceof Currency currency) {
            return CURRENCY + currency.getCurrencyCode();
        }
        return names.get(object);
    }

    Object named(String name) {
        String rest = name.substring(name.indexOf(' ') + 1);
        if (name.startsWith(FIELD)) {
            int dot = rest.lastIndexOf('.');
            return Objects.requireNonNull(
                    Internals.getStatic(program.load(rest.substring(0, dot)), rest.substring(dot + 1)));
        } else if (name.startsWith(CHARSET)) {
            return Charset.forName(rest);
        } else if (name.startsWith(CURRENCY)) {
            return Currency.getInstance(rest);
        }
        return Objects.requireNonNull(singles().get(name));
    }

    private Map<String, Object> singles() {
        Map<String, Object> singles = new HashMap<>(standardStreams);
        singles.put("main thread", main);
        singles.put("system class loader", ClassLoader.getSystemClassLoader());
        if (program.loader() != ClassLoader.getSystemClassLoader()) {
            singles.put("launcher's class loader", program.loader());
        }
        singles.put("platform class loader", ClassLoader.getPlatformClassLoader());
        singles.put("boot layer", ModuleLayer.boot());
        singles.put("system properties", System.getProperties());
        singles.put("environment variables", System.getenv());
        singles.put("file system", FileSystems.getDefault());
        singles.put("file system provider", FileSystems.getDefault().provider());
        handlersSingles.forEach((name, single) -> singles.put(name, single.get()));
        return singles;
    }

    private void add(Object object, String name) {
        names.putIfAbsent(object, name);
        namedTypes.add(object.getClass());
    }

    private boolean holdsConstants(Class<?> type) {
        return Program.isJdk(type) ? JdkTypes.holdsConstants(type) : program.origin(type) == Origin.BINDING;
    }

    private void scan(Class<?> type) {
        for (Field field : type.getDeclaredFields()) {
            int modifiers = field.getModifiers();
            if (Modifier.isStatic(modifiers)
                    && Modifier.isFinal(modifiers)
                    && !field.getType().isPrimitive()
                    && !SharedStatics.isSaved(field)
                    // A binding's logger is part of the tree that is saved.
                    && !field.getType().getName().equals("java.util.logging.Logger")) {
                Object value = Internals.getStatic(field);
                // Strings and classes have names of their own, which do not depend on the JDK's fields.
                if (value != null && !(value instanceof String) && !(value instanceof Class)) {
                    add(value, FIELD + type.getName() + "." + field.getName());
                }
            }
        }
    }
}
