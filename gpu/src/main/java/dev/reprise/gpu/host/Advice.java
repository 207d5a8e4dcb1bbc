package dev.reprise.gpu.host;

import dev.reprise.cuda.MemoryDriver;
import dev.reprise.gpu.memory.Span;
import dev.reprise.replay.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The advice that managed allocations have been given, less what later advice has replaced. Not thread-safe. */
final class Advice {
    private static final int SET_ACCESSED_BY = 5;

    /** @param kind a {@code CUmem_advise}, where each odd value sets what the next one unsets */
    record Given(long address, long bytes, int kind, int device) {
        boolean replaces(Given earlier) {
            return (kind + 1) / 2 == (earlier.kind + 1) / 2
                    && (kind < SET_ACCESSED_BY || device == earlier.device)
                    && address <= earlier.address
                    && address + bytes >= earlier.address + earlier.bytes;
        }
    }

    /** Oldest first. */
    private final TreeMap<Long, List<Given>> byAllocation = new TreeMap<>();

    void add(long allocation, Given given) {
        List<Given> all = byAllocation.computeIfAbsent(allocation, unused -> new ArrayList<>());
        all.removeIf(given::replaces);
        all.add(given);
    }

    void forget(Span span) {
        byAllocation.subMap(span.address(), span.end()).clear();
    }

    void replay(MemoryDriver driver, Span span) {
        for (List<Given> all : byAllocation.subMap(span.address(), span.end()).values()) {
            for (Given given : all) {
                driver.memAdvise(given.address, given.bytes, given.kind, given.device);
            }
        }
    }

    void write(Words.Writer out) {
        out.put(byAllocation.size());
        for (Map.Entry<Long, List<Given>> entry : byAllocation.entrySet()) {
            out.put(entry.getKey(), entry.getValue().size());
            for (Given given : entry.getValue()) {
                out.put(given.address, given.bytes, given.kind, given.device);
            }
        }
    }

    void read(Words.Reader in) {
        for (int allocationsLeft = in.count(); allocationsLeft > 0; allocationsLeft--) {
            List<Given> all = new ArrayList<>();
            byAllocation.put(in.next(), all);
            for (int left = in.count(); left > 0; left--) {
                all.add(new Given(in.next(), in.next(), in.nextInt(), in.nextInt()));
            }
        }
    }
}
