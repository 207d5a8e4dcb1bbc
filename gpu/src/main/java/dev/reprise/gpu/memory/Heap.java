package dev.reprise.gpu.memory;

import dev.reprise.cuda.Driver;
import dev.reprise.cuda.DriverException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One context's range of the arena, and the device memory mapped into it. */
final class Heap implements Allocator.Backing {
    final long context;
    final int device;
    final long base;
    final Allocator allocator;

    private final Driver driver;
    private final Set<Integer> accessors = new LinkedHashSet<>();
    private boolean reserved;

    /** The page freed last stays mapped, so that allocating and freeing in a loop makes no driver calls. */
    private @Nullable Span spare;

    Heap(Driver driver, long context, int device, long base, List<Span> allocations) {
        this.driver = driver;
        this.context = context;
        this.device = device;
        this.base = base;
        this.allocator = new Allocator(base, allocations, this);
        accessors.add(device);
    }

    /** Returns false if something else in this process has addresses in the range. */
    boolean reserve() {
        if (!reserved) {
            long granted = driver.memAddressReserve(Allocator.RANGE, base);
            reserved = granted == base;
            if (!reserved) {
                driver.memAddressFree(granted, Allocator.RANGE);
            }
        }
        return reserved;
    }

    @Override
    public void map(Span pages) {
        if (spare != null && spare.compareTo(pages) == 0) {
            spare = null;
            return;
        }
        trim();
        back(pages);
        try {
            open(pages);
        } catch (DriverException e) {
            driver.memUnmap(pages.address(), pages.bytes());
            throw e;
        }
    }

    @Override
    public void unmap(Span pages) {
        trim();
        if (pages.bytes() == Allocator.PAGE) {
            spare = pages;
        } else {
            driver.memUnmap(pages.address(), pages.bytes());
        }
    }

    /** Gives the spare page back. */
    void trim() {
        Span unused = spare;
        if (unused != null) {
            spare = null;
            driver.memUnmap(unused.address(), unused.bytes());
        }
    }

    /** Puts memory behind the allocations that this heap was made with. */
    void mapAll() {
        for (Span pages : allocator.mappings()) {
            back(pages);
        }
        openAll();
    }

    /** Lets another device reach this memory, now and later. */
    void shareWith(int peer) {
        if (accessors.add(peer)) {
            trim();
            openAll();
        }
    }

    /** Frees all memory and the address range. */
    void close() {
        if (reserved) {
            trim();
            for (Span pages : allocator.mappings()) {
                driver.memUnmap(pages.address(), pages.bytes());
            }
            driver.memAddressFree(base, Allocator.RANGE);
        }
    }

    private void back(Span pages) {
        long memory = driver.memCreate(pages.bytes(), device);
        try {
            driver.memMap(pages.address(), pages.bytes(), memory);
        } finally {
            // The mapping keeps the memory alive, so unmapping is all that freeing takes.
            driver.memRelease(memory);
        }
    }

    private void openAll() {
        for (Span run : Span.coalesce(allocator.mappings(), 0)) {
            open(run);
        }
    }

    private void open(Span pages) {
        for (int accessor : accessors) {
            driver.memSetAccess(pages.address(), pages.bytes(), accessor);
        }
    }
}
