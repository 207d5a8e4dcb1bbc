package dev.reprise.jvm.threads;

import dev.reprise.hooks.Cleaning;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;

/**
 * Holds the JDK's threads that run cleaning actions and finalisers between two of them, for one stop. They are not saved,
 * yet what they run is the program's code, which changes the heap and frees device memory.
 */
final class CleaningGate implements Runnable {
    private final ProgramThreads threads;
    private final Set<Thread> held = ConcurrentHashMap.newKeySet();
    private final CountDownLatch opened = new CountDownLatch(1);
    private @Nullable Thread lastBusy;

    CleaningGate(ProgramThreads threads) {
        this.threads = threads;
    }

    /** Returns whether none is in the middle of one. Either way, no other begins until {@link #open}. */
    boolean close() {
        Cleaning.guard(this);
        for (Thread thread : threads.cleaning()) {
            if (!held.contains(thread) && depth(thread) > 0) {
                lastBusy = thread;
                return false;
            }
        }
        lastBusy = null;
        return true;
    }

    void open() {
        Cleaning.guard(null);
        opened.countDown();
    }

    /** The thread that was in the way at the last try, if any. */
    List<Thread> busy() {
        return lastBusy == null ? List.of() : List.of(lastBusy);
    }

    @Override
    public void run() {
        Thread thread = Thread.currentThread();
        // One action may well run another.
        if (threads.cleaning().contains(thread) && depth(thread) == 1) {
            held.add(thread);
            while (opened.getCount() > 0) {
                try {
                    opened.await();
                } catch (InterruptedException ignoredAsInTheJdksOwnLoops) {
                    // It stays held.
                }
            }
        }
    }

    private static int depth(Thread thread) {
        int depth = 0;
        for (StackTraceElement frame : thread.getStackTrace()) {
            depth += CleaningPatch.hooks(frame) ? 1 : 0;
        }
        return depth;
    }
}
