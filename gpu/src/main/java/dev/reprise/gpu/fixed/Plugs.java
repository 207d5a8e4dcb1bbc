package dev.reprise.gpu.fixed;

import static dev.reprise.gpu.fixed.Block.PAGE;

import dev.reprise.cuda.MemoryDriver;
import dev.reprise.gpu.memory.Span;
import java.util.HashSet;
import java.util.Set;

/** Allocations of one page each, which take up the driver's free addresses so that it has only those that are wanted. */
final class Plugs {
    /** A new process has a few dozen free pages. So many more mean that the driver's reservations are not being seen. */
    private static final int MOST_FREE_PAGES = 512;

    private final MemoryDriver driver;
    private final MemoryDriver.Steering steering;
    private final Set<Long> pages = new HashSet<>();

    Plugs(MemoryDriver driver, MemoryDriver.Steering steering) {
        this.driver = driver;
        this.steering = steering;
    }

    int reservations() {
        return steering.reservations();
    }

    void offer(Span chunks) {
        steering.offer(chunks.address(), chunks.bytes());
    }

    /** Makes the driver, which has no free address, reserve these, and plugs them. */
    void hold(Span chunks) {
        offer(chunks);
        // The last page keeps the driver from giving the reservation back.
        long most = driver.memAlloc(chunks.bytes() - PAGE);
        pages.add(driver.memAlloc(PAGE));
        driver.memFree(most);
        plug(chunks.bytes() / PAGE + MOST_FREE_PAGES);
    }

    /** Allocates until the driver has to reserve more. */
    void plugAll() {
        plug(MOST_FREE_PAGES);
    }

    /** Unplugs those of these pages that are plugged. */
    void open(Span span) {
        for (long page = span.address(); page < span.end(); page += PAGE) {
            if (pages.remove(page)) {
                driver.memFree(page);
            }
        }
    }

    void openAll() {
        for (long page : pages) {
            driver.memFree(page);
        }
    }

    private void plug(long most) {
        int before = steering.reservations();
        for (long left = most; left > 0; left--) {
            long page = driver.memAlloc(PAGE);
            if (steering.reservations() != before) {
                driver.memFree(page);
                return;
            }
            pages.add(page);
        }
    }
}
