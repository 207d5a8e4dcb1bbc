package dev.reprise.jvm.threads;

import dev.reprise.jvm.heap.Handler;
import dev.reprise.jvm.heap.HeapReader;
import dev.reprise.jvm.heap.HeapWriter;
import dev.reprise.jvm.heap.InstanceShape;
import dev.reprise.jvm.heap.Shape;
import dev.reprise.jvm.program.JdkPatch;
import dev.reprise.jvm.vm.Internals;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Saves thread objects, their groups, the JDK's executors, and shutdown hooks. Stacks are saved with the cut. */
public final class ThreadsHandler implements Handler {
    private static final Class<?> HOOKS = Internals.jdkClass("java.lang.ApplicationShutdownHooks");

    /** With their nested classes and subclasses, these are plain objects once their threads are saved too. */
    private static final List<String> RUNNERS = List.of(
            "java.lang.ThreadBuilders",
            "java.util.Timer",
            "java.util.concurrent.ForkJoinPool",
            "java.util.concurrent.ForkJoinWorkerThread",
            "java.util.concurrent.ThreadPoolExecutor");

    private final ProgramThreads threads;
    private final List<Thread> hooksFromStart = shutdownHooks();
    private final List<Thread> restoredHooks = new ArrayList<>();

    public ThreadsHandler(ProgramThreads threads) {
        this.threads = threads;
    }

    @Override
    public String name() {
        return "threads";
    }

    @Override
    public List<JdkPatch> patches() {
        return List.of(new SleepPatch(), new BlockingPatch(), new CleaningPatch());
    }

    @Override
    public List<String> obstacles() {
        return VirtualThreads.obstacles();
    }

    @Override
    public @Nullable Shape shapeOf(Class<?> type) {
        String name = type.getName();
        if (Thread.class.isAssignableFrom(type)) {
            return new ThreadShape(type, threads);
        } else if (ThreadGroup.class.isAssignableFrom(type)) {
            return new GroupShape(type, threads.mainGroup());
        } else if (name.equals("java.lang.Thread$FieldHolder")) {
            return new InstanceShape(type, field -> !field.getName().equals("terminatingThreadLocals"));
        } else if (name.equals("jdk.internal.vm.SharedThreadContainer")
                || name.equals("java.util.concurrent.ThreadPerTaskExecutor")) {
            return new ContainerShape(type);
        } else if (name.equals("java.security.AccessControlContext")) {
            return reader -> currentContext();
        }
        return !type.isHidden() && isRunner(type) ? new InstanceShape(type) : null;
    }

    @Override
    public void write(HeapWriter heap) {
        List<Thread> hooks = shutdownHooks();
        // java.util.logging registers its own when it starts.
        hooks.removeIf(hook -> hooksFromStart.contains(hook)
                || !threads.isPrograms(hook)
                || hook.getClass().getName().equals("java.util.logging.LogManager$Cleaner"));
        heap.out().writeCount(hooks.size());
        hooks.forEach(hook -> heap.writeRoot(hook, "the shutdown hook \"" + hook.getName() + "\""));
    }

    @Override
    public void read(HeapReader heap) {
        for (int left = heap.in().readCount(); left > 0; left--) {
            restoredHooks.add((Thread) heap.read());
        }
    }

    @Override
    public void resuming() {
        restoredHooks.forEach(Runtime.getRuntime()::addShutdownHook);
        restoredHooks.clear();
    }

    private static boolean isRunner(Class<?> type) {
        for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
            String name = owner.getName();
            if (RUNNERS.contains(name.contains("$") ? name.substring(0, name.indexOf('$')) : name)) {
                return true;
            }
        }
        return false;
    }

    /** Only a security manager reads one, and those are refused. */
    @SuppressWarnings("removal")
    private static Object currentContext() {
        return new java.security.AccessControlContext(new java.security.ProtectionDomain[0]);
    }

    private static List<Thread> shutdownHooks() {
        synchronized (HOOKS) {
            // Null once shutdown has begun.
            Map<?, ?> hooks = (Map<?, ?>) Internals.getStatic(HOOKS, "hooks");
            List<Thread> found = new ArrayList<>();
            for (Object hook : hooks == null ? Set.of() : hooks.keySet()) {
                found.add((Thread) hook);
            }
            return found;
        }
    }
}
