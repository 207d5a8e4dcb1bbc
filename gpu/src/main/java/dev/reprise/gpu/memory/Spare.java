package dev.reprise.gpu.memory;

import dev.reprise.cuda.Driver;
import dev.reprise.cuda.DriverException;

/** Device memory borrowed for one context's checkpoint: a page for the kernel's tables, and then room for copies. */
final class Spare {
    /** Other processes on the GPU keep an eighth of what is free, up to this. */
    private static final long MOST_LEFT = 1L << 30;

    private static final int SHARE_LEFT = 8;

    final int device;
    final long address;
    private final Driver driver;
    private final Mappings mappings;

    Spare(Driver driver, int device) {
        this.driver = driver;
        this.device = device;
        mappings = new Mappings(driver, device);
        address = driver.memAddressReserve(Allocator.RANGE, 0);
    }

    long bytes() {
        return mappings.bytes();
    }

    /** Grows toward a size, as far as the device can spare. Its context must be current. */
    void grow(long wanted) {
        long bytes = bytes();
        long free = driver.memGetFree();
        long left = Math.min(MOST_LEFT, (free + bytes) / SHARE_LEFT);
        long more = Math.min(Allocator.roundUp(wanted, Allocator.PAGE) - bytes, (free - left) & -Allocator.PAGE);
        if (more > 0) {
            try {
                mappings.take(new Span(address + bytes, more));
            } catch (DriverException takenMeanwhile) {
                // It stays as large as it was.
            }
        }
    }

    void free() {
        mappings.give(new Span(address, bytes()));
        driver.memAddressFree(address, Allocator.RANGE);
    }
}
