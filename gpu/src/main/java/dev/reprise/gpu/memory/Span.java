package dev.reprise.gpu.memory;

import java.util.ArrayList;
import java.util.List;

/** A range of device addresses. Spans sort by size, then by address. */
public record Span(long address, long bytes) implements Comparable<Span> {
    public long end() {
        return address + bytes;
    }

    @Override
    public int compareTo(Span other) {
        return bytes != other.bytes ? Long.compare(bytes, other.bytes) : Long.compare(address, other.address);
    }

    /** Joins neighbours, given in address order, that are at most {@code gap} bytes apart. */
    public static List<Span> coalesce(Iterable<Span> spans, long gap) {
        return coalesce(spans, gap, Long.MAX_VALUE);
    }

    static List<Span> coalesce(Iterable<Span> spans, long gap, long mostBytes) {
        List<Span> runs = new ArrayList<>();
        for (Span span : spans) {
            int last = runs.size() - 1;
            if (last >= 0
                    && span.address - runs.get(last).end() <= gap
                    && span.end() - runs.get(last).address <= mostBytes) {
                long start = runs.get(last).address;
                runs.set(last, new Span(start, span.end() - start));
            } else {
                runs.add(span);
            }
        }
        return runs;
    }
}
