package dev.reprise.jvm.threads;

import dev.reprise.hooks.SafePoint;
import dev.reprise.jvm.code.Unresumable;
import dev.reprise.jvm.stack.Halt;
import dev.reprise.jvm.stack.SavedStack;
import dev.reprise.jvm.stack.StackReader;
import dev.reprise.jvm.vm.LiveFrame;
import dev.reprise.seam.RepriseException;
import dev.reprise.seam.Unfinished;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/**
 * Stops all of the program's threads at places that they can be resumed from. A thread runs on if it stands at a place
 * that is not one, holds a monitor that another needs in order to stop, or is needed by {@link Unfinished} work.
 */
public final class Cut {
    /** Loops are armed only for threads that have not stopped by then, since that discards compiled code. */
    private static final long ARM_LOOPS_AFTER_MILLIS = 20;

    /** If some thread has not stopped by then, the others are let go for as long, in case it needs them. */
    private static final long FIRST_ROUND_MILLIS = 200;

    private static final long LONGEST_ROUND_MILLIS = 2000;

    /** A thread that stays at unsuitable places for long should not crawl meanwhile. */
    private static final int TRIES_IN_A_ROW = 32;

    private static final long REST_MILLIS = 200;

    private final ProgramThreads threads;
    private final StackReader reader;
    private final Unfinished work;
    private final CleaningGate cleaning;
    private final Set<Gate> asked = new HashSet<>();
    private final Map<Gate, SavedStack> stacks = new LinkedHashMap<>();
    private final Map<Gate, Integer> tries = new HashMap<>();
    private final Map<Gate, Long> restsUntil = new HashMap<>();
    private final Map<Gate, String> unsuitable = new HashMap<>();
    private final Set<Gate> yieldingToBlocked = new HashSet<>();
    private List<Gate> late = List.of();
    private boolean hasStepped;
    private long since = System.nanoTime();

    public Cut(ProgramThreads threads, StackReader reader, Unfinished work) {
        this.threads = threads;
        this.reader = reader;
        this.work = work;
        cleaning = new CleaningGate(threads);
    }

    /** Returns the threads in an order in which they can take their monitors again. */
    public List<SavedThread> make(Duration patience) throws InterruptedException {
        long start = System.nanoTime();
        reader.begin();
        SafePoint.request(threads::poll);
        try {
            for (long round = FIRST_ROUND_MILLIS; !tryFor(round, start, patience); ) {
                if (millisSince(start) >= patience.toMillis()) {
                    throw new RepriseException(Delays.explain(late, cleaning.busy(), unsuitable, work, patience));
                }
                letStoppedRun(round);
                round = Math.min(2 * round, LONGEST_ROUND_MILLIS);
            }
            return saved();
        } catch (Throwable e) {
            release();
            throw e;
        } finally {
            SafePoint.request(null);
            SafePoint.armLoops(false);
        }
    }

    /** Links what code it can without stopping a thread. */
    public void rehearse() throws InterruptedException {
        freeMonitors(new IdentityHashMap<>());
        readWaiters(Map.of());
        List<Gate> unused = inRestoreOrder();
    }

    /** When the first of the threads stopped, by {@link System#nanoTime}. */
    public long since() {
        return since;
    }

    /** Runs a task on each of the stopped threads in turn. */
    public void runOnEach(Runnable task) throws InterruptedException {
        for (Gate gate : stacks.keySet()) {
            gate.call(Executors.callable(task, true));
        }
    }

    public void release() {
        for (Gate gate : asked) {
            gate.waiter.thaw();
            gate.release();
        }
        cleaning.open();
        asked.clear();
        stacks.clear();
    }

    private boolean tryFor(long millis, long firstStart, Duration patience) throws InterruptedException {
        long start = System.nanoTime();
        int most = 0;
        do {
            Map<Gate, Long> waiting = advance();
            if (stacks.size() > most) {
                // A round ends only when no more threads come.
                most = stacks.size();
                start = System.nanoTime();
            }
            if (late.isEmpty() && freeze(waiting)) {
                return true;
            }
            if (work.endsByItself() && late.stream().allMatch(gate -> work.holds(gate.thread))) {
                // Letting the program run would only add to it.
                start = System.nanoTime();
            }
            if (millisSince(firstStart) >= ARM_LOOPS_AFTER_MILLIS) {
                SafePoint.armLoops(
                        hasStepped || late.stream().anyMatch(gate -> !isResting(gate) && !work.holds(gate.thread)));
            }
            threads.awaitArrival(1);
            stepNeeded();
        } while (millisSince(start) < millis && millisSince(firstStart) < patience.toMillis());
        return false;
    }

    /** Moves each thread a step nearer to the cut. Returns those in {@code wait}, with their tickets. */
    private Map<Gate, Long> advance() throws InterruptedException {
        List<Gate> alive = threads.alive();
        if (alive.isEmpty() && !threads.isKeptAlive()) {
            throw new RepriseException("The program ended before it reached a safe point.");
        }
        late = new ArrayList<>();
        Map<Gate, Long> waiting = new HashMap<>();
        IdentityHashMap<Object, Gate> waitedOn = new IdentityHashMap<>();
        for (Gate gate : alive) {
            asked.add(gate);
            if (!isResting(gate)) {
                gate.request(work);
            }
        }
        for (Gate gate : alive) {
            long ticket = gate.waiter.ticket();
            Object monitor = gate.waiter.monitor();
            if (monitor != null && !isEnding(monitor, alive)) {
                waiting.put(gate, ticket);
                waitedOn.put(monitor, gate);
            } else if (!stacks.containsKey(gate) && (gate.halt() == null || !read(gate))) {
                late.add(gate);
            }
        }
        freeMonitors(waitedOn);
        return waiting;
    }

    /** One safe point at a time, since a thread that ran freely would add work as fast as that gets done. */
    private void stepNeeded() throws InterruptedException {
        List<Gate> needed = new ArrayList<>();
        for (Gate gate : stacks.keySet()) {
            if (work.needs(gate.thread)) {
                needed.add(gate);
            }
        }
        if (!needed.isEmpty()) {
            hasStepped = true;
            needed.forEach(stacks::remove);
            needed.forEach(Gate::step);
            // For the threads to move, and for the work to take what they have let go.
            Thread.sleep(1);
            needed.forEach(Gate::allowSameCall);
        }
    }

    /** A thread that is nearly gone is about to notify those that have joined it. */
    private static boolean isEnding(Object monitor, List<Gate> alive) {
        return monitor instanceof Thread thread
                && thread.isAlive()
                && alive.stream().noneMatch(gate -> gate.thread == thread);
    }

    private void freeMonitors(IdentityHashMap<Object, Gate> waitedOn) {
        // Which monitor a blocked thread wants is not known, so every holder of one yields.
        boolean isAnyBlocked = late.stream().anyMatch(gate -> gate.thread.getState() == Thread.State.BLOCKED);
        if (!isAnyBlocked) {
            yieldingToBlocked.forEach(Gate::allowMonitors);
            yieldingToBlocked.clear();
        }
        for (Gate gate : List.copyOf(stacks.keySet())) {
            List<Object> held = Objects.requireNonNull(stacks.get(gate)).monitors();
            List<Object> needed =
                    held.stream().filter(waitedOn::containsKey).limit(1).toList();
            if (!needed.isEmpty() || (isAnyBlocked && !held.isEmpty())) {
                stacks.remove(gate);
                late.add(gate);
                gate.runOnWithout(needed.isEmpty() ? held : needed);
                if (needed.isEmpty()) {
                    yieldingToBlocked.add(gate);
                }
            }
        }
    }

    /** Returns whether the thread can be resumed from where it is. If not, it has been sent on. */
    private boolean read(Gate gate) throws InterruptedException {
        if (stacks.isEmpty()) {
            since = System.nanoTime();
        }
        try {
            stacks.put(gate, readStack(gate));
            unsuitable.remove(gate);
            return true;
        } catch (Unresumable e) {
            unsuitable.put(gate, String.valueOf(e.getMessage()));
            if (tries.merge(gate, 1, Integer::sum) % TRIES_IN_A_ROW == 0) {
                restsUntil.put(gate, System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(REST_MILLIS));
                gate.release();
            } else {
                gate.step();
            }
            return false;
        }
    }

    private SavedStack readStack(Gate gate) throws InterruptedException {
        List<LiveFrame> frames = gate.call(LiveFrame::ofCurrentThread);
        Halt halt = gate.halt();
        return reader.read(frames, halt != null ? halt : gate.waiter.halt(), gate.thread == threads.main());
    }

    /** Completes the cut, unless a waiter has moved meanwhile or is in the way, or work is unfinished. */
    private boolean freeze(Map<Gate, Long> waiting) throws InterruptedException {
        boolean isFrozen =
                waiting.entrySet().stream().allMatch(e -> e.getKey().waiter.freeze(e.getValue()))
                        && cleaning.close()
                        && work.isOver();
        // A thread may have started another just before it stopped.
        if (isFrozen && threads.alive().size() == stacks.size() + waiting.size() && readWaiters(waiting)) {
            if (stacks.values().stream().anyMatch(SavedStack::mayLackObjects)) {
                reader.materialiseRemovedObjects();
                for (Gate gate : inRestoreOrder()) {
                    stacks.put(gate, readStack(gate));
                }
            }
            return true;
        }
        for (Gate gate : waiting.keySet()) {
            stacks.remove(gate);
            gate.waiter.thaw();
        }
        return false;
    }

    /**
     * A waiter needs its monitor to wake. Whoever holds that while waiting on another began to wait later, so monitors
     * go latest first. One monitor's waiters go earliest first, which keeps their places in its queue.
     */
    private boolean readWaiters(Map<Gate, Long> waiting) throws InterruptedException {
        IdentityHashMap<Object, Long> latest = new IdentityHashMap<>();
        waiting.forEach((gate, ticket) -> latest.merge(gate.waiter.monitor(), ticket, Math::max));
        List<Gate> order = new ArrayList<>(waiting.keySet());
        Gate.sort(order, gate -> gate.waiter.ticket());
        Gate.sort(order, gate -> -latest.getOrDefault(gate.waiter.monitor(), 0L));
        IdentityHashMap<Object, Gate> held = new IdentityHashMap<>();
        for (Gate gate : order) {
            Object monitor = gate.waiter.monitor();
            if (held.containsKey(monitor)) {
                unsuitable.put(gate, "waiting on a monitor that another waiting thread holds");
            }
            if (held.containsKey(monitor) || isResting(gate) || !read(gate)) {
                late.add(gate);
                return false;
            }
            Objects.requireNonNull(stacks.get(gate)).monitors().stream()
                    .filter(other -> other != monitor)
                    .forEach(other -> held.put(other, gate));
        }
        return true;
    }

    /** Waiters first, as they began to wait: each has given up a monitor that a later thread may hold. */
    private List<Gate> inRestoreOrder() {
        List<Gate> order = new ArrayList<>(stacks.keySet());
        Gate.sort(order, gate -> gate.halt() == null ? gate.waiter.ticket() : Long.MAX_VALUE);
        return order;
    }

    private List<SavedThread> saved() throws InterruptedException {
        List<SavedThread> saved = new ArrayList<>();
        for (Gate gate : inRestoreOrder()) {
            boolean isWaiting = gate.halt() == null;
            boolean isInterrupted = isWaiting ? gate.waiter.wasInterrupted() : gate.isInterrupted();
            SavedThread.Flags flags =
                    new SavedThread.Flags(isInterrupted, gate.hasPermit, isWaiting, isWaiting && gate.waiter.isOver());
            saved.add(new SavedThread(gate.thread, Objects.requireNonNull(stacks.get(gate)), flags));
        }
        if (!stacks.containsKey(threads.gateOf(threads.main()))) {
            saved.add(new SavedThread(threads.main(), reader.ofEndedMain(), SavedThread.Flags.of(0)));
        }
        return saved;
    }

    /** The late threads stay asked, and the first of them to stop ends this. */
    private void letStoppedRun(long millis) throws InterruptedException {
        if (!stacks.isEmpty()) {
            stacks.keySet().forEach(Gate::release);
            stacks.clear();
            threads.awaitArrival(millis);
        }
    }

    private boolean isResting(Gate gate) {
        Long until = restsUntil.get(gate);
        return until != null && until - System.nanoTime() > 0;
    }

    private static long millisSince(long start) {
        return TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start);
    }
}
