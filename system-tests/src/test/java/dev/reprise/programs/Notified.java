package dev.reprise.programs;

import java.lang.ref.WeakReference;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.locks.ReentrantLock;
import org.crac.CheckpointException;
import org.crac.Context;
import org.crac.Core;
import org.crac.Resource;
import org.crac.RestoreException;
import org.crac.management.CRaCMXBean;

/** Registers CRaC resources in the way that its argument names, and prints what they are told. */
public final class Notified {
    static final List<Object> HELD = new ArrayList<>();
    static final ReentrantLock GATE = new ReentrantLock();

    interface Action {
        void run() throws Exception;
    }

    record Callbacks(Action before, Action after) implements Resource {
        @Override
        public void beforeCheckpoint(Context<? extends Resource> context) throws Exception {
            before.run();
        }

        @Override
        public void afterRestore(Context<? extends Resource> context) throws Exception {
            after.run();
        }
    }

    private Notified() {}

    static Resource register(Action before, Action after) {
        Resource resource = new Callbacks(before, after);
        HELD.add(resource);
        Core.getGlobalContext().register(resource);
        return resource;
    }

    static Resource register(String name) {
        return register(() -> say("before " + name), () -> say("after " + name));
    }

    static synchronized void say(Object text) {
        System.out.println(text);
    }

    static Action failing(String message) {
        return () -> {
            throw new IllegalStateException(message);
        };
    }

    /** It holds the monitor that the callbacks need. */
    static synchronized void checkpoint(int local) {
        try {
            Core.checkpointRestore();
            say("returned " + local + (CRaCMXBean.getCRaCMXBean().getRestoreTime() < 0 ? "" : " restored"));
        } catch (CheckpointException | RestoreException e) {
            say(e.getClass().getSimpleName());
            for (Throwable cause : e.getSuppressed()) {
                say("  " + cause.getMessage());
            }
        }
    }

    static void registerAndDrop() {
        WeakReference<Resource> dropped = new WeakReference<>(register("dropped"));
        HELD.remove(HELD.size() - 1);
        while (!dropped.refersTo(null)) {
            System.gc();
        }
    }

    static void askFromPool() throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(3);
        Callable<Object> ask = () -> {
            Core.checkpointRestore();
            return "";
        };
        for (Future<Object> call : pool.invokeAll(List.of(ask, ask, ask))) {
            call.get();
        }
        pool.shutdown();
        say("all returned");
    }

    public static void main(String[] args) throws Exception {
        register("a");
        switch (args[0]) {
            case "before-throws" -> register(failing("not now"), failing("nor now"));
            case "after-throws" -> register(() -> {}, failing("no server"));
            case "recursive" -> register(Core::checkpointRestore, () -> {});
            case "unsaveable" -> HELD.add(new Socket());
            case "dropped" -> registerAndDrop();
            case "gate" -> register(GATE::lock, GATE::unlock);
            case "hangs" -> {
                GATE.lock();
                register(GATE::lock, GATE::unlock);
            }
            case "thread" ->
                register(() -> {}, () -> {
                    Thread thread = new Thread(() -> {});
                    say("group " + thread.getThreadGroup().getName() + ", daemon " + thread.isDaemon());
                });
            default -> {}
        }
        register("b");
        if (args[1].equals("asks")) {
            checkpoint(args.length * 21);
        } else if (args[1].equals("all-ask")) {
            askFromPool();
        } else {
            Go.await();
            if (GATE.isHeldByCurrentThread()) {
                GATE.unlock();
            }
        }
    }
}
