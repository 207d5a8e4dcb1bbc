package dev.reprise.jvm.unseen;

import dev.reprise.jvm.heap.Handler;
import dev.reprise.jvm.heap.HeapReader;
import dev.reprise.jvm.heap.HeapWriter;
import dev.reprise.jvm.heap.Members;
import dev.reprise.jvm.heap.ReferenceShape;
import dev.reprise.jvm.program.Program;
import dev.reprise.jvm.stream.Input;
import dev.reprise.jvm.stream.Output;
import dev.reprise.jvm.vm.Internals;
import java.lang.reflect.Constructor;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Makes way for the saved {@code LogManager}, which is plain objects. The restored JVM first gets a blank one that
 * reads no configuration, since that could open, and so empty, the program's log files.
 */
final class Logging implements Handler {
    private static final String MANAGER = "java.util.logging.LogManager";
    private static final String MANAGER_PROPERTY = "java.util.logging.manager";

    private final Program program;
    private boolean isRestored;

    Logging(Program program) {
        this.program = program;
    }

    @Override
    public String name() {
        return "logging";
    }

    @Override
    public void writeFirst(Output out) {
        out.writeBoolean(runningManager() != null);
    }

    @Override
    public void readFirst(Input in) {
        isRestored = in.readBoolean();
        if (!isRestored) {
            return;
        }
        // A manager of the program's cannot be constructed: its static fields are still empty.
        Class<?> type = program.load(MANAGER);
        String custom = System.clearProperty(MANAGER_PROPERTY);
        Internals.UNSAFE.putBoolean(manager(type), Internals.offset(type, "readPrimordialConfiguration"), true);
        if (custom != null) {
            System.setProperty(MANAGER_PROPERTY, custom);
        }
        // This is how System.Logger learns that logging has been configured.
        Members.call(
                Members.method(Internals.jdkClass("jdk.internal.logger.BootstrapLogger"), "redirectTemporaryLoggers"),
                null);
    }

    /** The manager holds loggers weakly, but programs count on one that they have set up to be there later. */
    @Override
    public void write(HeapWriter heap) {
        List<Object> loggers = new ArrayList<>();
        Object manager = runningManager();
        if (manager != null) {
            Object context = Objects.requireNonNull(Internals.get(manager, program.load(MANAGER), "userContext"));
            Map<?, ?> named = (Map<?, ?>) Internals.get(context, context.getClass(), "namedLoggers");
            for (Object reference : Objects.requireNonNull(named).values()) {
                Object logger = ReferenceShape.referent(reference);
                if (logger != null) {
                    loggers.add(logger);
                }
            }
        }
        heap.writeRoot(loggers.toArray(), "java.util.logging's loggers");
    }

    @Override
    public void read(HeapReader heap) {
        Object unused = heap.read();
    }

    /** Registers the hook that closes the restored handlers. */
    @Override
    public void resuming() {
        if (isRestored) {
            Class<?> type = program.load(MANAGER);
            try {
                Constructor<?> hook = program.load(MANAGER + "$Cleaner").getDeclaredConstructor(type);
                Members.setAccessible(hook, true);
                Runtime.getRuntime().addShutdownHook((Thread) hook.newInstance(manager(type)));
            } catch (ReflectiveOperationException e) {
                throw Internals.unsupported(e);
            }
        }
    }

    /** Does not start one. */
    private @Nullable Object runningManager() {
        for (Class<?> type : program.loadedClasses()) {
            if (type.getName().equals(MANAGER) && Internals.isInitialised(type)) {
                return manager(type);
            }
        }
        return null;
    }

    private static Object manager(Class<?> type) {
        return Objects.requireNonNull(Internals.getStatic(type, "manager"));
    }
}
