package dev.reprise.emulator.device;

import dev.reprise.emulator.base.Result;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Nodes and edges, in the order in which they were added. */
final class Graph {
    final List<Node> nodes = new ArrayList<>();
    final List<Edge> edges = new ArrayList<>();

    /** For a copy: the node for each of the original's. */
    final Map<Node, Node> copies = new HashMap<>();

    /** 0 while the program cannot name it. */
    long handle;

    /** One node. A child node's work is in its own graph. */
    static final class Node {
        final Graph graph;
        long handle;
        Operation operation;

        @Nullable
        Graph child;

        private Node(Graph graph, Operation operation) {
            this.graph = graph;
            this.operation = operation;
        }
    }

    /** {@code to} depends on {@code from}. */
    record Edge(Node from, Node to) {}

    Node add(Operation operation, List<Node> after) {
        Node node = new Node(this, operation);
        nodes.add(node);
        after.forEach(earlier -> edges.add(new Edge(earlier, node)));
        return node;
    }

    Graph copy() {
        Graph copy = new Graph();
        for (Node node : nodes) {
            Node twin = copy.add(node.operation, List.of());
            twin.child = node.child == null ? null : node.child.copy();
            copy.copies.put(node, twin);
        }
        edges.forEach(edge -> copy.edges.add(new Edge(copy.copyOf(edge.from), copy.copyOf(edge.to))));
        return copy;
    }

    Node copyOf(Node original) {
        Node copy = copies.get(original);
        if (copy == null || !nodes.contains(copy)) {
            throw Result.INVALID_VALUE.because("the node was not in the graph that was copied");
        }
        return copy;
    }

    List<Graph> withChildren() {
        List<Graph> all = new ArrayList<>(List.of(this));
        for (Node node : nodes) {
            if (node.child != null) {
                all.addAll(node.child.withChildren());
            }
        }
        return all;
    }

    /** Latest first as far as the edges allow, so that a missing edge shows. */
    List<Node> inOrder() {
        Map<Node, List<Node>> before = new HashMap<>();
        edges.forEach(
                edge -> before.computeIfAbsent(edge.to, to -> new ArrayList<>()).add(edge.from));
        List<Node> order = new ArrayList<>();
        Set<Node> done = new HashSet<>();
        while (order.size() < nodes.size()) {
            int last = nodes.size() - 1;
            while (last >= 0
                    && (done.contains(nodes.get(last))
                            || !done.containsAll(before.getOrDefault(nodes.get(last), List.of())))) {
                last--;
            }
            Result.INVALID_VALUE.unless(last >= 0, "the graph has a cycle");
            done.add(nodes.get(last));
            order.add(nodes.get(last));
        }
        return order;
    }

    void issue(Stream stream) {
        for (Node node : inOrder()) {
            if (node.child != null) {
                node.child.issue(stream);
            } else {
                node.operation.issue().accept(stream);
            }
        }
    }

    /** The types and edges. Graphs with equal ones can update each other. */
    List<Object> topology() {
        List<Object> topology = new ArrayList<>();
        nodes.forEach(node -> topology.add(
                node.child != null
                        ? node.child.topology()
                        : node.operation.params().type()));
        edges.forEach(edge -> topology.add(List.of(nodes.indexOf(edge.from), nodes.indexOf(edge.to))));
        return topology;
    }

    void update(Graph other) {
        for (int i = 0; i < nodes.size(); i++) {
            Node source = other.nodes.get(i);
            Node node = nodes.get(i);
            node.operation = source.operation;
            if (node.child != null && source.child != null) {
                node.child.update(source.child);
            }
        }
    }
}
