package dev.reprise.jvm.threads;

import static dev.reprise.jvm.vm.Internals.UNSAFE;

import dev.reprise.hooks.Blocking;
import dev.reprise.hooks.Sleep;
import dev.reprise.jvm.program.Program;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Knows which threads are the program's, and leads their blocking calls through their {@link Gate}s. */
public final class ProgramThreads implements Sleep.Handler, Blocking.Handler {
    private static final int FIRST_SWEEP = 64;

    /** The main thread's successor, and the threads of the flight recorder and of monitoring. */
    private static final List<String> SERVICE_NAMES =
            List.of("DestroyJavaVM", "JFR ", "RMI TCP ", "RMI Scheduler", "JMX server ");

    private static final String CLEANERS_GROUP = "InnocuousThreadGroup";
    private static final List<String> SERVICE_GROUPS = List.of(CLEANERS_GROUP, "CarrierThreads");

    private final Program program;
    private final Thread main = Thread.currentThread();
    private final ThreadGroup mainGroup = main.getThreadGroup();
    private final ThreadGroup ours;
    private final ThreadGroup root;
    private final Set<Long> fromStart = new HashSet<>();

    /** By thread id, since a thread local or a thread's own hash would be the program's to see. */
    private final Map<Long, Gate> gates = new ConcurrentHashMap<>();

    /** Spares each park and unpark the map. A race for a slot costs only a look-up. */
    private final @Nullable Gate[] recent = new Gate[256];

    private final Object arrivals = new Object();
    private final Runnable arrived = this::noteArrival;
    private boolean hasArrivals;
    private volatile int sweepAt = FIRST_SWEEP;

    /** The threads in {@code ours}, and those other than this one that exist already, are not the program's. */
    public ProgramThreads(Program program, ThreadGroup ours) {
        this.program = program;
        this.ours = ours;
        root = ours.getParent();
        for (Thread thread : enumerate()) {
            fromStart.add(ThreadInternals.id(thread));
        }
        fromStart.remove(ThreadInternals.id(main));
        // Loads what the hooks need, before the class loader's own locks can lead to them.
        Gate unused = gateOf(main);
        Sleep.handleWith(this);
        Blocking.handleWith(this);
    }

    public Thread main() {
        return main;
    }

    @Override
    public long sleep(long nanos) throws InterruptedException {
        Gate gate = gateOf(Thread.currentThread());
        return gate == null ? nanos : gate.sleep(nanos);
    }

    @Override
    public void park(boolean isAbsolute, long time) {
        Gate gate = gateOf(Thread.currentThread());
        if (gate == null) {
            UNSAFE.park(isAbsolute, time);
        } else {
            gate.park(isAbsolute, time);
        }
    }

    @Override
    public void unpark(@Nullable Object thread) {
        Gate gate = thread instanceof Thread target && target.isAlive() ? gateOf(target) : null;
        if (gate != null) {
            gate.hasPermit = true;
        }
        UNSAFE.unpark(thread);
    }

    @Override
    @SuppressWarnings("WaitNotInLoop") // The loop is the program's.
    public void waitOn(Object monitor, long millis) throws InterruptedException {
        Gate gate = millis >= 0 && monitor != null ? gateOf(Thread.currentThread()) : null;
        if (gate == null) {
            monitor.wait(millis);
        } else {
            gate.waiter.waitOn(monitor, millis);
        }
    }

    ThreadGroup mainGroup() {
        return mainGroup;
    }

    boolean isHeld(Thread thread) {
        Gate gate = gates.get(ThreadInternals.id(thread));
        return gate != null && (gate.halt() != null || gate.waiter.monitor() != null);
    }

    /** Whether the JVM is about to exit by itself. */
    public boolean haveEnded() {
        return alive().stream().allMatch(gate -> gate.thread.isDaemon()) && !isKeptAlive();
    }

    void poll() {
        Gate gate = gateOf(Thread.currentThread());
        if (gate != null) {
            gate.poll();
        }
    }

    /** In order of id. A thread that is ending has left its group, but is still among these if it has a gate. */
    List<Gate> alive() {
        for (Thread thread : enumerate()) {
            Gate unused = gateOf(thread);
        }
        List<Gate> alive = new ArrayList<>(gates.values());
        alive.removeIf(gate -> !gate.thread.isAlive());
        Gate.sort(alive, gate -> ThreadInternals.id(gate.thread));
        return alive;
    }

    /** The JDK's threads that run cleaning actions and finalisers. */
    List<Thread> cleaning() {
        List<Thread> cleaning = new ArrayList<>();
        for (Thread thread : enumerate()) {
            ThreadGroup group = thread.getThreadGroup();
            if (group == root
                    ? thread.getName().equals("Finalizer")
                    : group != null && group.getName().equals(CLEANERS_GROUP)) {
                cleaning.add(thread);
            }
        }
        return cleaning;
    }

    /** Whether an agent's thread stands in for the program's, as when CRaC callbacks have ended them all. */
    boolean isKeptAlive() {
        return enumerate().stream().anyMatch(thread -> !thread.isDaemon() && program.isTool(thread.getClass()));
    }

    /** Null if the thread is not the program's. */
    @Nullable
    Gate gateOf(Thread thread) {
        long id = ThreadInternals.id(thread);
        int slot = (int) id & (recent.length - 1);
        Gate gate = recent[slot];
        if (gate == null || gate.thread != thread) {
            gate = gates.get(id);
            gate = gate != null || !isPrograms(thread) ? gate : adopt(thread);
            recent[slot] = gate;
        }
        return gate;
    }

    Gate adopt(Thread thread) {
        if (gates.size() >= sweepAt) {
            gates.values().removeIf(old -> old.thread.getThreadGroup() == null && !old.thread.isAlive());
            Arrays.fill(recent, null);
            sweepAt = Math.max(FIRST_SWEEP, 2 * gates.size());
        }
        Gate fresh = new Gate(thread, arrived);
        Gate earlier = gates.putIfAbsent(ThreadInternals.id(thread), fresh);
        return earlier != null ? earlier : fresh;
    }

    /** Waits until a thread has stopped since the last call, or the time has passed. */
    boolean awaitArrival(long millis) throws InterruptedException {
        synchronized (arrivals) {
            if (!hasArrivals) {
                Sleep.waitOn(arrivals, millis);
            }
            boolean any = hasArrivals;
            hasArrivals = false;
            return any;
        }
    }

    boolean isPrograms(Thread thread) {
        ThreadGroup group = thread.getThreadGroup();
        // The group is null once the thread is ending.
        return group != null
                && !ours.parentOf(group)
                && !ThreadInternals.isVirtual(thread)
                && !fromStart.contains(ThreadInternals.id(thread))
                && !isJdkService(thread, group)
                && !program.isTool(thread.getClass());
    }

    private boolean isJdkService(Thread thread, ThreadGroup group) {
        for (String start : SERVICE_NAMES) {
            if (thread.getName().startsWith(start)) {
                return true;
            }
        }
        return thread.isDaemon() && (group == root || SERVICE_GROUPS.contains(group.getName()));
    }

    private void noteArrival() {
        synchronized (arrivals) {
            hasArrivals = true;
            arrivals.notifyAll();
        }
    }

    private List<Thread> enumerate() {
        for (int room = 2 * root.activeCount() + 16; ; room *= 2) {
            Thread[] threads = new Thread[room];
            int count = root.enumerate(threads);
            if (count < room) {
                return Arrays.asList(threads).subList(0, count);
            }
        }
    }
}
