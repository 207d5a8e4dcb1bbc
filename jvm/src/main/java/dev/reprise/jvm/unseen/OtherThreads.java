package dev.reprise.jvm.unseen;

import dev.reprise.jvm.program.Origin;
import dev.reprise.jvm.program.Program;
import dev.reprise.jvm.vm.Internals;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinWorkerThread;

/** Finds the program's threads other than its main one, running or registered as shutdown hooks. */
public final class OtherThreads {
    private static final Class<?> HOOKS = Internals.jdkClass("java.lang.ApplicationShutdownHooks");

    private final Program program;
    private final Thread main;
    private final ThreadGroup ours;
    private final ThreadGroup root;
    private final List<Thread> fromStart;

    /** The threads in {@code ours}, and those that exist already, are not the program's. */
    public OtherThreads(Program program, Thread main, ThreadGroup ours) {
        this.program = program;
        this.main = main;
        this.ours = ours;
        root = ours.getParent();
        fromStart = running();
        fromStart.addAll(shutdownHooks());
    }

    public List<String> obstacles() {
        List<String> obstacles = new ArrayList<>();
        if (!main.isAlive()) {
            obstacles.add("The main thread has ended, and Reprise saves no other. Do the work on the main thread.");
        }
        List<String> names = new ArrayList<>();
        for (Thread thread : running()) {
            if (isPrograms(thread) && !isJdkService(thread) && !isIdleInCommonPool(thread)) {
                names.add('"' + thread.getName() + '"');
            }
        }
        if (!names.isEmpty()) {
            obstacles.add("The program runs other threads (" + String.join(", ", names) + "), and Reprise saves only "
                    + "the main one. Let them end, or do their work on the main thread.");
        }
        for (Thread hook : shutdownHooks()) {
            if (isPrograms(hook) && !hook.getClass().getName().equals("java.util.logging.LogManager$Cleaner")) {
                obstacles.add("The program has registered a shutdown hook (\"" + hook.getName() + "\"), which Reprise "
                        + "cannot save. Do that work at the end of main instead.");
            }
        }
        return obstacles;
    }

    private boolean isPrograms(Thread thread) {
        return !fromStart.contains(thread)
                && !ours.parentOf(thread.getThreadGroup())
                && program.origin(thread.getClass()) != Origin.TOOL;
    }

    private boolean isJdkService(Thread thread) {
        ThreadGroup group = thread.getThreadGroup();
        // The group is null once the thread has ended.
        return group == null
                || (thread.isDaemon() && (group.equals(root) || group.getName().equals("InnocuousThreadGroup")));
    }

    private static boolean isIdleInCommonPool(Thread thread) {
        return thread instanceof ForkJoinWorkerThread worker
                && worker.getPool().equals(ForkJoinPool.commonPool())
                && worker.getPool().isQuiescent();
    }

    private List<Thread> running() {
        Thread[] threads = new Thread[2 * root.activeCount() + 16];
        return new ArrayList<>(Arrays.asList(threads).subList(0, root.enumerate(threads)));
    }

    private static List<Thread> shutdownHooks() {
        synchronized (HOOKS) {
            // Null once shutdown has begun.
            Map<?, ?> hooks = (Map<?, ?>) Internals.getStatic(HOOKS, "hooks");
            List<Thread> threads = new ArrayList<>();
            for (Object hook : hooks == null ? Set.of() : hooks.keySet()) {
                threads.add((Thread) hook);
            }
            return threads;
        }
    }
}
