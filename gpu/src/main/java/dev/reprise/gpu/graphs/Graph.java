package dev.reprise.gpu.graphs;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A graph's nodes. Only a copy from {@link Model#copy} has edges, and the nodes in the driver's order. */
final class Graph {
    final long handle;
    final List<Node> nodes = new ArrayList<>();

    /** Each is two indexes of nodes: from, to. */
    int[] edges = {};

    Graph(long handle) {
        this.handle = handle;
    }

    /** With those of its children. */
    List<Node> allNodes() {
        List<Node> all = new ArrayList<>(nodes);
        for (Node node : nodes) {
            if (node.child != null) {
                all.addAll(node.child.allNodes());
            }
        }
        return all;
    }

    /** Takes the work of another copy's nodes, and returns whether it is certain how the driver has paired them. */
    boolean update(Graph other) {
        if (nodes.size() != other.nodes.size() || !Arrays.equals(edges, other.edges)) {
            return false;
        }
        for (int i = 0; i < nodes.size(); i++) {
            Node node = nodes.get(i);
            Node source = other.nodes.get(i);
            if (node.work.params.type() != source.work.params.type()
                    || (node.child != null && source.child != null && !node.child.update(source.child))) {
                return false;
            }
            node.work = source.work;
        }
        return true;
    }
}
