package dev.reprise.gpu.memory;

import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Unused addresses, handed out by best fit. What it hands out depends only on which are unused, not on the past. */
final class FreeSpace {
    private final long barrier;
    private final TreeMap<Long, Span> byAddress = new TreeMap<>();
    private final TreeSet<Span> bySize = new TreeSet<>();

    /** @param barrier free spans are not joined across multiples of this */
    FreeSpace(long barrier) {
        this.barrier = barrier;
    }

    /** Takes the start of the smallest span that fits, the lowest of equals. */
    @Nullable
    Span take(long bytes) {
        Span fit = bySize.ceiling(new Span(0, bytes));
        if (fit == null) {
            return null;
        }
        remove(fit);
        if (fit.bytes() > bytes) {
            insert(new Span(fit.address() + bytes, fit.bytes() - bytes));
        }
        return new Span(fit.address(), bytes);
    }

    /** Frees the addresses from {@code start} to {@code end}. */
    void give(long start, long end) {
        if (start < end) {
            insert(join(start, end));
        }
    }

    /** The same, unless all from one barrier to the next would then be free: that is taken out, and this says so. */
    boolean giveOrEmpty(long start, long end) {
        Span joined = join(start, end);
        if (joined.bytes() < barrier) {
            insert(joined);
        }
        return joined.bytes() == barrier;
    }

    private Span join(long start, long end) {
        long from = start;
        long to = end;
        Map.Entry<Long, Span> below = start % barrier == 0 ? null : byAddress.lowerEntry(start);
        if (below != null && below.getValue().end() == start) {
            from = below.getKey();
            remove(below.getValue());
        }
        Span above = end % barrier == 0 ? null : byAddress.get(end);
        if (above != null) {
            to = above.end();
            remove(above);
        }
        return new Span(from, to - from);
    }

    private void remove(Span free) {
        byAddress.remove(free.address());
        bySize.remove(free);
    }

    private void insert(Span free) {
        byAddress.put(free.address(), free);
        bySize.add(free);
    }
}
