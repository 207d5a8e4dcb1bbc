package dev.reprise.jvm.unseen;

import static dev.reprise.jvm.vm.Internals.UNSAFE;

import dev.reprise.jvm.heap.Handler;
import dev.reprise.jvm.heap.HeapReader;
import dev.reprise.jvm.heap.HeapWriter;
import dev.reprise.jvm.heap.ThreadLocalsShape;
import dev.reprise.jvm.vm.Internals;
import dev.reprise.seam.RepriseException;
import java.io.InputStream;
import java.io.PrintStream;
import java.lang.Thread.UncaughtExceptionHandler;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;

/** The settings of the JVM and of the program's thread that a restore puts back. */
final class Settings implements Handler {
    private static final String INPUT = "stream System.in";
    private static final String OUTPUT = "stream System.out";
    private static final String ERROR = "stream System.err";
    private static final String LOCALE = "locale";
    private static final String DISPLAY_LOCALE = "display locale";
    private static final String FORMAT_LOCALE = "format locale";
    private static final String TIME_ZONE = "time zone";
    private static final String DEFAULT_HANDLER = "default uncaught exception handler";
    private static final String HANDLER = "thread's uncaught exception handler";
    private static final String NAME = "thread's name";
    private static final String PRIORITY = "thread's priority";
    private static final String LOADER = "thread's context class loader";
    private static final String RANDOM_SEED = "thread's random seed";
    private static final String RANDOM_PROBE = "thread's random probe";
    private static final String LOCALS = "thread's locals";
    private static final String INHERITABLE_LOCALS = "thread's inheritable locals";
    private static final long SEED_FIELD = Internals.offset(Thread.class, "threadLocalRandomSeed");
    private static final long PROBE_FIELD = Internals.offset(Thread.class, "threadLocalRandomProbe");

    private final Thread thread;

    Settings(Thread thread) {
        this.thread = thread;
    }

    @Override
    public String name() {
        return "settings";
    }

    @Override
    public void write(HeapWriter heap) {
        Map<String, @Nullable Object> settings = current();
        heap.out().writeCount(settings.size());
        settings.forEach((name, value) -> {
            heap.out().writeText(name);
            heap.writeRoot(value, "the " + name);
        });
    }

    @Override
    public void read(HeapReader heap) {
        Map<String, @Nullable Object> settings = new LinkedHashMap<>();
        for (int left = heap.in().readCount(); left > 0; left--) {
            settings.put(heap.in().readText(), heap.read());
        }
        heap.afterFilling(() -> settings.forEach(this::apply));
    }

    private Map<String, @Nullable Object> current() {
        Map<String, @Nullable Object> settings = new LinkedHashMap<>();
        settings.put(INPUT, System.in);
        settings.put(OUTPUT, System.out);
        settings.put(ERROR, System.err);
        settings.put(LOCALE, Locale.getDefault());
        settings.put(DISPLAY_LOCALE, Locale.getDefault(Locale.Category.DISPLAY));
        settings.put(FORMAT_LOCALE, Locale.getDefault(Locale.Category.FORMAT));
        // Null unless the program has asked for it; asking would load the zone database.
        settings.put(TIME_ZONE, Internals.getStatic(TimeZone.class, "defaultTimeZone"));
        settings.put(DEFAULT_HANDLER, Thread.getDefaultUncaughtExceptionHandler());
        settings.put(HANDLER, Internals.get(thread, Thread.class, "uncaughtExceptionHandler"));
        settings.put(NAME, thread.getName());
        settings.put(PRIORITY, thread.getPriority());
        settings.put(LOADER, thread.getContextClassLoader());
        settings.put(RANDOM_SEED, UNSAFE.getLong(thread, SEED_FIELD));
        settings.put(RANDOM_PROBE, UNSAFE.getInt(thread, PROBE_FIELD));
        settings.put(LOCALS, Internals.get(thread, Thread.class, "threadLocals"));
        settings.put(INHERITABLE_LOCALS, Internals.get(thread, Thread.class, "inheritableThreadLocals"));
        return settings;
    }

    @SuppressWarnings("ThreadPriorityCheck") // The priority is the program's choice.
    private void apply(String name, @Nullable Object value) {
        switch (name) {
            case INPUT -> System.setIn((InputStream) value);
            case OUTPUT -> System.setOut((PrintStream) value);
            case ERROR -> System.setErr((PrintStream) value);
            case LOCALE -> Locale.setDefault((Locale) value);
            case DISPLAY_LOCALE -> Locale.setDefault(Locale.Category.DISPLAY, (Locale) value);
            case FORMAT_LOCALE -> Locale.setDefault(Locale.Category.FORMAT, (Locale) value);
            case TIME_ZONE -> TimeZone.setDefault((TimeZone) value);
            case DEFAULT_HANDLER -> Thread.setDefaultUncaughtExceptionHandler((UncaughtExceptionHandler) value);
            case HANDLER -> thread.setUncaughtExceptionHandler((UncaughtExceptionHandler) value);
            case NAME -> thread.setName((String) value);
            case PRIORITY -> thread.setPriority((Integer) Objects.requireNonNull(value));
            case LOADER -> thread.setContextClassLoader((ClassLoader) value);
            case RANDOM_SEED -> UNSAFE.putLong(thread, SEED_FIELD, (Long) Objects.requireNonNull(value));
            case RANDOM_PROBE -> UNSAFE.putInt(thread, PROBE_FIELD, (Integer) Objects.requireNonNull(value));
            case LOCALS -> ThreadLocalsShape.install(thread, "threadLocals", value);
            case INHERITABLE_LOCALS -> ThreadLocalsShape.install(thread, "inheritableThreadLocals", value);
            default ->
                throw new RepriseException(
                        "The snapshot holds a setting that this release does not know: " + name + ". Use a later one.");
        }
    }
}
