package dev.reprise.gpu.graphs;

import org.jspecify.annotations.Nullable;

/** A node of a graph, or its copy in an executable graph. */
final class Node {
    final long handle;

    /** Names it for good, whereas the driver reuses handles. A copy has the same. */
    final long serial;

    /** The serial of the node that this is the clone of, or 0. */
    long origin;

    Work work;

    @Nullable
    Graph child;

    /** Of a copy, after a restore: the real node that its executable graph was instantiated from. */
    long rebuilt;

    Node(long handle, long serial, Work work) {
        this.handle = handle;
        this.serial = serial;
        this.work = work;
    }
}
