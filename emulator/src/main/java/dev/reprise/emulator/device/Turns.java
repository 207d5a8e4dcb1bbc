package dev.reprise.emulator.device;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Lets threads that work beside the program have the machine for a while. A program that runs kernel after kernel holds
 * its monitor nearly always, and would otherwise give each of their calls a whole kernel's wait.
 */
public final class Turns {
    /** Calls that come closer together than this belong to one turn. */
    private static final long GAP_NANOS = 5_000_000;

    private static final long LONGEST_NANOS = 50_000_000;
    /** The ids of the threads that have called JCuda. */
    private static final Set<Long> PROGRAM = ConcurrentHashMap.newKeySet();

    private static volatile @Nullable Thread beside;
    private static volatile long calledAt;

    private Turns() {}

    /** The machine, for a call that does not come through JCuda. */
    public static Machine machine() {
        Thread thread = Thread.currentThread();
        if (!PROGRAM.contains(thread.getId())) {
            calledAt = System.nanoTime();
            beside = thread;
        }
        return Machine.machine();
    }

    /** Starts each call of JCuda. */
    @SuppressWarnings("ThreadPriorityCheck") // Only speed depends on the scheduler.
    public static void give() {
        PROGRAM.add(Thread.currentThread().getId());
        Thread other = beside;
        if (other == null || other == Thread.currentThread() || Thread.holdsLock(Machine.machine())) {
            return;
        }
        long start = System.nanoTime();
        for (long now = start; now - start < LONGEST_NANOS; now = System.nanoTime()) {
            if (other.getState() == Thread.State.BLOCKED) {
                calledAt = now;
            } else if (now - calledAt > GAP_NANOS) {
                return;
            }
            // Parking would be a safe point in the middle of a call.
            Thread.yield();
        }
    }
}
