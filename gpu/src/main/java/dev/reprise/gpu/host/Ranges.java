package dev.reprise.gpu.host;

import dev.reprise.gpu.memory.Allocator;
import dev.reprise.gpu.memory.Span;
import dev.reprise.replay.Words;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Allocations that the host can reach, in a part of the address space that nothing else uses. It is cut into ranges,
 * each of one context, and those into blocks that the driver knows as single allocations. Not thread-safe.
 */
public final class Ranges {
    /** The addresses from {@code start} to {@code end}, and the units that they are cut into. */
    public record Area(long start, long end, long range, long block) {
        public boolean holds(long address) {
            return address >= start && address < end;
        }
    }

    /** One context's range. */
    public record Range(long base, long context, Allocator allocator) {
        /** For each block, its allocations and the gaps between them. */
        public List<Span> contents() {
            List<Span> runs = new ArrayList<>();
            List<Span> blocks = allocator.mappings();
            for (Span allocation : allocator.allocations()) {
                int last = runs.size() - 1;
                if (last >= 0 && allocation.address() < blocks.get(last).end()) {
                    long start = runs.get(last).address();
                    runs.set(last, new Span(start, allocation.end() - start));
                } else {
                    runs.add(allocation);
                }
            }
            return runs;
        }
    }

    private final Area area;
    private final Allocator.Backing backing;
    private final TreeMap<Long, Range> ranges = new TreeMap<>();

    /** @param backing makes a block in the current context, which is that of its range */
    public Ranges(Area area, Allocator.Backing backing) {
        this.area = area;
        this.backing = backing;
    }

    /** Returns 0 if no addresses are left. */
    public long allocate(long context, long bytes) {
        for (long base = area.start; base < area.end && bytes <= area.range; base += area.range) {
            Range range = ranges.containsKey(base) ? ranges.get(base) : newRange(base, context, List.of());
            long address = range.context == context ? range.allocator.allocate(bytes) : 0;
            if (address != 0) {
                ranges.put(base, range);
                return address;
            }
        }
        return 0;
    }

    /** Returns false if no allocation starts there. No work in flight may use it. */
    public boolean free(long address) {
        Range range = rangeAt(address);
        if (range == null || !range.allocator.free(address)) {
            return false;
        }
        if (range.allocator.allocations().isEmpty()) {
            ranges.remove(range.base);
        }
        return true;
    }

    /** The allocation that holds an address. */
    public @Nullable Span find(long address) {
        Range range = rangeAt(address);
        return range == null ? null : range.allocator.find(address);
    }

    /** The context whose range holds an address, or 0. */
    public long contextAt(long address) {
        Range range = rangeAt(address);
        return range == null ? 0 : range.context;
    }

    public Collection<Range> all() {
        return ranges.values();
    }

    /** Forgets the allocations of a destroyed context, and returns their blocks. */
    public List<Span> close(long context) {
        List<Span> blocks = new ArrayList<>();
        for (Range range : new ArrayList<>(ranges.values())) {
            if (range.context == context) {
                ranges.remove(range.base);
                blocks.addAll(range.allocator.mappings());
            }
        }
        return blocks;
    }

    public void write(Words.Writer out) {
        out.put(ranges.size());
        for (Range range : ranges.values()) {
            out.put(range.context, range.base, range.allocator.allocations().size());
            for (Span allocation : range.allocator.allocations()) {
                out.put(allocation.address(), allocation.bytes());
            }
        }
    }

    /** Takes on allocations. The caller makes their blocks. */
    public void read(Words.Reader in) {
        for (int rangesLeft = in.count(); rangesLeft > 0; rangesLeft--) {
            long context = in.next();
            long base = in.next();
            List<Span> allocations = new ArrayList<>();
            for (int left = in.count(); left > 0; left--) {
                allocations.add(new Span(in.next(), in.next()));
            }
            ranges.put(base, newRange(base, context, allocations));
        }
    }

    private Range newRange(long base, long context, List<Span> allocations) {
        return new Range(base, context, new Allocator(base, area.range, area.block, allocations, backing));
    }

    private @Nullable Range rangeAt(long address) {
        return ranges.get(address & -area.range);
    }
}
