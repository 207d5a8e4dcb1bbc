package dev.reprise.gpu.graphs;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An executable graph. The driver cannot read one back, so this is its source as it was, with the updates since. */
final class Exec {
    final long handle;
    final long context;
    final long flags;
    final Graph graph;

    /** After a restore: the real graph that it was instantiated from. Updates must name that one's nodes. */
    long rebuilt;

    /** Why it cannot be saved. */
    @Nullable
    String flaw;

    private final Map<Long, Node> bySerial = new HashMap<>();

    Exec(long handle, long context, long flags, Graph graph) {
        this.handle = handle;
        this.context = context;
        this.flags = flags;
        this.graph = graph;
    }

    /** Its copy of a node of its source. */
    @Nullable
    Node copyOf(Node source) {
        if (bySerial.isEmpty()) {
            for (Node node : graph.allNodes()) {
                bySerial.put(node.serial, node);
            }
        }
        return bySerial.get(source.serial);
    }
}
