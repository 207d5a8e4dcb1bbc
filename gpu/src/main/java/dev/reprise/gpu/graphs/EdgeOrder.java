package dev.reprise.gpu.graphs;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.LongFunction;

/**
 * Finds an order in which a graph's edges could have been added. The driver lists them by their first nodes, which
 * loses the order of each node's dependencies, and that is what an update pairs two graphs' nodes by.
 */
final class EdgeOrder {
    private EdgeOrder() {}

    /**
     * @param edges as the driver lists them, two words each: from, to
     * @param dependencies gives a node's, in their order
     */
    static long[] of(long[] edges, LongFunction<long[]> dependencies) {
        Map<Long, Deque<Long>> after = new LinkedHashMap<>();
        Map<Long, Deque<Long>> before = new LinkedHashMap<>();
        for (int i = 0; i < edges.length; i += 2) {
            after.computeIfAbsent(edges[i], from -> new ArrayDeque<>(2)).add(edges[i + 1]);
            before.computeIfAbsent(edges[i + 1], to -> new ArrayDeque<>(2)).add(edges[i]);
        }
        before.replaceAll((to, froms) -> froms.size() == 1
                ? froms
                : new ArrayDeque<>(Arrays.stream(dependencies.apply(to)).boxed().toList()));

        long[] ordered = new long[edges.length];
        int count = 0;
        // An edge comes next once it is the first that is left at both of its ends.
        for (Deque<Long> candidates = new ArrayDeque<>(after.keySet()); !candidates.isEmpty(); ) {
            Long from = candidates.remove();
            Deque<Long> tos = after.get(from);
            Deque<Long> froms = tos == null || tos.isEmpty() ? null : before.get(tos.element());
            if (tos != null && froms != null && from.equals(froms.peek())) {
                ordered[count++] = froms.remove();
                ordered[count++] = tos.remove();
                candidates.addFirst(from);
                if (!froms.isEmpty()) {
                    candidates.add(froms.element());
                }
            }
        }
        // Any are left only if the driver has reordered a list. The dependencies' order matters more.
        for (Map.Entry<Long, Deque<Long>> left : before.entrySet()) {
            for (long from : left.getValue()) {
                ordered[count++] = from;
                ordered[count++] = left.getKey();
            }
        }
        return ordered;
    }
}
