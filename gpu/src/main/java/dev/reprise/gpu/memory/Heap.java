package dev.reprise.gpu.memory;

import dev.reprise.cuda.Driver;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One context's range of the arena, and the device memory mapped into it. */
final class Heap implements Allocator.Backing {
    /** The workers that fill memory wait for the driver while it opens a batch. */
    private static final int MAPPINGS_AT_A_TIME = 8;

    /** More mappings than this would slow a restore, so it joins neighbours, which then go back to the driver together. */
    private static final int MOST_UNJOINED = 2048;

    private static final long LARGEST_JOINED = 4 * Allocator.PAGE;

    final long context;
    final int device;
    final long base;
    final Allocator allocator;
    final Front front = new Front();
    final ScanKernel kernel;

    /** Of the last region that was made of it, which a kernel may be reading. */
    @Nullable
    ChunkAddresses listed;

    private final Driver driver;
    private final Runnable awaitFrees;
    private final Mappings mappings;
    private boolean reserved;

    /** Mappings that hold no allocation, by address. Allocating and freeing in a loop then makes no driver calls. */
    private final TreeMap<Long, Span> idle = new TreeMap<>();

    private long idleBytes;
    private @Nullable Listing listing;

    Heap(Driver driver, Runnable awaitFrees, long context, int device, long base, List<Span> allocations) {
        this.driver = driver;
        kernel = new ScanKernel(driver);
        this.awaitFrees = awaitFrees;
        this.context = context;
        this.device = device;
        this.base = base;
        this.allocator = new Allocator(base, allocations, this);
        mappings = new Mappings(driver, device);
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
        Span same = idle.get(pages.address());
        if (same != null && same.bytes() == pages.bytes()) {
            idle.remove(pages.address());
            idleBytes -= pages.bytes();
            return;
        }
        for (Map.Entry<Long, Span> below = idle.lowerEntry(pages.end());
                below != null && below.getValue().end() > pages.address();
                below = idle.lowerEntry(pages.end())) {
            release(below.getValue());
        }
        mappings.take(pages);
    }

    @Override
    public void unmap(Span pages) {
        idle.put(pages.address(), pages);
        idleBytes += pages.bytes();
    }

    /** Gives idle memory back until at most this much is left. The allocator prefers low addresses, so those stay. */
    void trimTo(long bytes) {
        while (idleBytes > bytes) {
            release(idle.lastEntry().getValue());
        }
    }

    /** Puts memory behind the allocations that this heap was made with. */
    void mapAll() {
        List<Span> all = allocator.mappings();
        if (all.size() > MOST_UNJOINED) {
            all = Span.coalesce(all, 0, LARGEST_JOINED);
        }
        for (int from = 0; from < all.size(); from += MAPPINGS_AT_A_TIME) {
            List<Span> batch = all.subList(from, Math.min(all.size(), from + MAPPINGS_AT_A_TIME));
            mappings.takeNew(batch);
            front.moveTo(batch.get(batch.size() - 1).end());
        }
        front.moveTo(Long.MAX_VALUE);
    }

    /** A checkpoint asks before its pause, and so mostly has it ready in the pause. */
    Listing listing() {
        if (listing == null || listing.changes != allocator.changes()) {
            listing = new Listing(allocator);
        }
        return listing;
    }

    long mappedBytes() {
        return mappings.bytes();
    }

    /** Lets another device reach this memory, now and later. */
    void shareWith(int peer) {
        mappings.shareWith(peer);
    }

    /** Frees all memory and the address range. */
    void close() {
        if (reserved) {
            trimTo(0);
            for (Span pages : allocator.mappings()) {
                mappings.give(pages);
            }
            driver.memAddressFree(base, Allocator.RANGE);
        }
    }

    private void release(Span pages) {
        awaitFrees.run();
        if (listed != null) {
            listed.remove(pages);
        }
        idle.remove(pages.address());
        idleBytes -= pages.bytes();
        mappings.give(pages);
    }
}
