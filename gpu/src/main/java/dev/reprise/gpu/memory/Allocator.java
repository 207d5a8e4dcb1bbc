package dev.reprise.gpu.memory;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the addresses of one context's allocations. As in the driver, a large allocation has whole pages to itself,
 * and small ones share a page that goes back when the last of them is freed.
 *
 * <p>Its state follows from the live allocations alone, so one rebuilt from those makes the same later choices.
 */
public final class Allocator {
    /** The size of a context's address range, and the alignment of its base. */
    static final long RANGE = 1L << 40;

    static final long PAGE = 2 << 20;
    static final long ALIGNMENT = 512;
    private static final long LARGEST_SHARED = PAGE / 2;

    private final Backing backing;
    private final long range;
    private final long page;
    private final TreeMap<Long, Span> live = new TreeMap<>();
    private final FreeSpace pages;
    private final FreeSpace pieces;
    private long changes;

    /** Puts memory behind pages. Each span is unmapped whole, as it was mapped. */
    public interface Backing {
        void map(Span pages);

        void unmap(Span pages);
    }

    /** @param allocations those already made, in address order; the caller maps their {@link #mappings} */
    Allocator(long base, List<Span> allocations, Backing backing) {
        this(base, RANGE, PAGE, allocations, backing);
    }

    /** For a range, or pages, of another size. */
    public Allocator(long base, long range, long page, List<Span> allocations, Backing backing) {
        this.backing = backing;
        this.range = range;
        this.page = page;
        pages = new FreeSpace(range);
        pieces = new FreeSpace(page);
        long pagesEnd = base;
        long usedEnd = base;
        for (Span allocation : allocations) {
            live.put(allocation.address(), allocation);
            Span mapping = mapping(allocation);
            if (mapping.end() > pagesEnd) {
                pieces.give(usedEnd, pagesEnd);
                pages.give(pagesEnd, mapping.address());
                usedEnd = mapping.address();
                pagesEnd = mapping.end();
            }
            pieces.give(usedEnd, allocation.address());
            usedEnd = allocation.address() + footprint(allocation.bytes());
        }
        pieces.give(usedEnd, pagesEnd);
        pages.give(pagesEnd, base + range);
    }

    /** Returns 0 if no addresses are left. If the backing throws, nothing has changed. */
    public long allocate(long bytes) {
        if (bytes <= 0 || bytes > range) {
            return 0;
        }
        long footprint = footprint(bytes);
        Span place = bytes <= LARGEST_SHARED ? pieces.take(footprint) : null;
        if (place == null) {
            place = pages.take(roundUp(bytes, page));
            if (place == null) {
                return 0;
            }
            try {
                backing.map(place);
            } catch (RuntimeException e) {
                pages.give(place.address(), place.end());
                throw e;
            }
            pieces.give(place.address() + footprint, place.end());
        }
        changes++;
        live.put(place.address(), new Span(place.address(), bytes));
        return place.address();
    }

    /** Returns false if no allocation starts there. */
    public boolean free(long address) {
        Span allocation = live.remove(address);
        if (allocation == null) {
            return false;
        }
        changes++;
        if (allocation.bytes() <= LARGEST_SHARED
                && !pieces.giveOrEmpty(address, address + footprint(allocation.bytes()))) {
            return true;
        }
        Span mapping = mapping(allocation);
        pages.give(mapping.address(), mapping.end());
        backing.unmap(mapping);
        return true;
    }

    /** The allocation that holds an address. */
    public @Nullable Span find(long address) {
        Map.Entry<Long, Span> below = live.floorEntry(address);
        return below != null && address < below.getValue().end() ? below.getValue() : null;
    }

    /** Counts the allocations and frees so far. */
    long changes() {
        return changes;
    }

    /** In address order. */
    public Collection<Span> allocations() {
        return live.values();
    }

    /** The pages in use, as they are mapped, in address order. */
    public List<Span> mappings() {
        List<Span> mappings = new ArrayList<>();
        long end = 0;
        for (Span allocation : live.values()) {
            if (allocation.address() >= end) {
                Span mapping = mapping(allocation);
                mappings.add(mapping);
                end = mapping.end();
            }
        }
        return mappings;
    }

    public static long roundUp(long bytes, long unit) {
        return (bytes + unit - 1) & -unit;
    }

    private long footprint(long bytes) {
        return roundUp(bytes, bytes <= LARGEST_SHARED ? ALIGNMENT : page);
    }

    private Span mapping(Span allocation) {
        return new Span(allocation.address() & -page, roundUp(allocation.bytes(), page));
    }
}
