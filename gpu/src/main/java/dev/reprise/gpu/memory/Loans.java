package dev.reprise.gpu.memory;

import dev.reprise.cuda.Driver;
import dev.reprise.cuda.DriverException;
import dev.reprise.gpu.graphs.Relaxed;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;

/**
 * The device memory that a checkpoint has borrowed. It uses that, and the program's contexts, only while it holds a
 * loan. The program can recall all loans, and then waits until none is held. A holder never needs the state's monitor.
 */
public final class Loans {
    private final Supplier<Driver> driver;
    private final Map<Heap, Spare> spares = new HashMap<>();
    /** The value of {@link #borrowings} at each thread's last recall, by its id. */
    private final Map<Long, Long> recalledAt = new HashMap<>();

    private long borrowings;
    private volatile int holders;
    private volatile boolean isRecalled;

    public Loans(Supplier<Driver> driver) {
        this.driver = driver;
    }

    /** Lets the regions that are being listed now be held, until the next recall. */
    synchronized void reopen() {
        isRecalled = false;
    }

    /** Returns false if the program has made a recall since the regions were listed. */
    synchronized boolean hold() {
        holders += isRecalled ? 0 : 1;
        return !isRecalled;
    }

    synchronized void letGo() {
        holders--;
        notifyAll();
    }

    public boolean isHeld() {
        return holders > 0;
    }

    boolean isRecalled() {
        return isRecalled;
    }

    /** The heap's spare, grown toward a size. Only for a holder, in the heap's context. */
    synchronized Spare borrow(Heap heap, long bytes) {
        Spare spare = spares.get(heap);
        if (spare == null) {
            spare = new Spare(driver.get(), heap.device);
            spares.put(heap, spare);
        }
        if (bytes > spare.bytes()) {
            borrowings++;
            spare.grow(bytes);
        }
        return spare;
    }

    /** What is borrowed on a device. That does not change while the caller holds this object's monitor. */
    public synchronized long bytesOn(int device) {
        long bytes = 0;
        for (Spare spare : spares.values()) {
            bytes += spare.device == device ? spare.bytes() : 0;
        }
        return bytes;
    }

    /** Gets all back. Returns whether any was borrowed since this thread's last recall. */
    public synchronized boolean recall() {
        isRecalled = true;
        boolean isInterrupted = false;
        while (holders > 0) {
            try {
                wait();
            } catch (InterruptedException e) {
                isInterrupted = true;
            }
        }
        if (isInterrupted) {
            Thread.currentThread().interrupt();
        }
        free();
        Long before = recalledAt.put(Thread.currentThread().getId(), borrowings);
        return borrowings != (before == null ? 0 : before);
    }

    private void free() {
        if (spares.isEmpty()) {
            return;
        }
        try (Relaxed relaxed = new Relaxed(driver.get().graphs())) {
            for (Spare spare : spares.values()) {
                spare.free();
            }
        } catch (DriverException deviceIsLost) {
            // The program's own next call says so.
        } finally {
            spares.clear();
        }
    }
}
