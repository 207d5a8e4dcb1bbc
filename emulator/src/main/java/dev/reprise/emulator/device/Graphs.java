package dev.reprise.emulator.device;

import dev.reprise.cuda.NodeParams;
import dev.reprise.emulator.base.Result;
import dev.reprise.emulator.device.Graph.Edge;
import dev.reprise.emulator.device.Graph.Node;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import java.util.stream.LongStream;

/**
 * The calls that build and query graphs. What a node does is given as a call to make in a stream, and found by
 * capturing that call.
 */
public final class Graphs {
    private static final Operation NOTHING = new Operation(NodeParams.of(NodeParams.EMPTY), stream -> {});

    private final Machine machine;

    Graphs(Machine machine) {
        this.machine = machine;
    }

    public long create(int flags) {
        Result.INVALID_VALUE.unless(flags == 0, "the flags must be 0");
        return locked(() -> publish(new Graph()));
    }

    public long cloneOf(long graph) {
        return locked(() -> publish(graph(graph).copy()));
    }

    public void destroy(long graph) {
        synchronized (machine) {
            withdraw(graph(graph));
        }
    }

    public long addNode(long graph, long[] after, LongConsumer call) {
        return locked(() -> add(graph, after, capture(call)).handle);
    }

    public long addChild(long graph, long[] after, long child) {
        return locked(() -> {
            Graph copy = graph(child).copy();
            Node node = add(graph, after, new Operation(NodeParams.of(NodeParams.CHILD), stream -> {}));
            node.child = copy;
            publish(copy);
            return node.handle;
        });
    }

    public void setNode(long handle, LongConsumer call) {
        synchronized (machine) {
            replace(node(handle), call);
        }
    }

    public void destroyNode(long handle) {
        synchronized (machine) {
            Node node = node(handle);
            node.graph.nodes.remove(node);
            node.graph.edges.removeIf(edge -> edge.from() == node || edge.to() == node);
            withdraw(node);
        }
    }

    /** Adds or removes one edge. */
    public void connect(long handle, long from, long to, boolean connects) {
        synchronized (machine) {
            Graph graph = graph(handle);
            Edge edge = new Edge(nodeIn(graph, from), nodeIn(graph, to));
            Result.INVALID_VALUE.unless(
                    from != to && graph.edges.contains(edge) != connects, "the edge exists already, or does not");
            if (connects) {
                graph.edges.add(edge);
            } else {
                graph.edges.remove(edge);
            }
        }
    }

    public long findInClone(long node, long clone) {
        return locked(() -> graph(clone).copyOf(node(node)).handle);
    }

    public NodeParams params(long handle) {
        return locked(() -> {
            Node node = node(handle);
            NodeParams params = node.operation.params();
            return node.child == null ? params : params.with(new long[] {node.child.handle});
        });
    }

    public long[] nodes(long graph) {
        return locked(
                () -> graph(graph).nodes.stream().mapToLong(node -> node.handle).toArray());
    }

    public long[] roots(long graph) {
        return locked(() -> Arrays.stream(nodes(graph))
                .filter(node -> neighbours(node, true).length == 0)
                .toArray());
    }

    /** Each is two words: from, to. As on a GPU, they are sorted by their first nodes. */
    public long[] edges(long graph) {
        return locked(() -> graph(graph).edges.stream()
                .sorted(Comparator.comparingLong(edge -> edge.from().handle))
                .flatMapToLong(edge -> LongStream.of(edge.from().handle, edge.to().handle))
                .toArray());
    }

    public long[] neighbours(long handle, boolean earlier) {
        return locked(() -> node(handle).graph.edges.stream()
                .filter(edge -> (earlier ? edge.to() : edge.from()).handle == handle)
                .mapToLong(edge -> (earlier ? edge.from() : edge.to()).handle)
                .toArray());
    }

    /** Gives handles to a graph and to all that is in it. */
    long publish(Graph graph) {
        for (Node node : graph.nodes) {
            node.handle = machine.handles.add(node);
            if (node.child != null) {
                publish(node.child);
            }
        }
        graph.handle = machine.handles.add(graph);
        return graph.handle;
    }

    void replace(Node node, LongConsumer call) {
        Operation operation = capture(call);
        Result.INVALID_VALUE.unless(
                operation.params().type() == node.operation.params().type(), "the node is of another type");
        node.operation = operation;
    }

    Graph graph(long handle) {
        return machine.handles.get(handle, Graph.class, Result.INVALID_VALUE);
    }

    Node node(long handle) {
        return machine.handles.get(handle, Node.class, Result.INVALID_VALUE);
    }

    private Node nodeIn(Graph graph, long handle) {
        Result.INVALID_VALUE.unless(node(handle).graph == graph, "the node is in another graph");
        return node(handle);
    }

    private Node add(long handle, long[] after, Operation operation) {
        Graph graph = graph(handle);
        List<Node> earlier = new ArrayList<>();
        for (long node : after) {
            Result.INVALID_VALUE.unless(!earlier.contains(node(node)), "a dependency is given twice");
            earlier.add(nodeIn(graph, node));
        }
        Node node = graph.add(operation, earlier);
        node.handle = machine.handles.add(node);
        return node;
    }

    private Operation capture(LongConsumer call) {
        Stream scratch = new Stream(machine.contexts.current(), Stream.NON_BLOCKING, 0);
        List<Node> nodes = new Capture(scratch, 0).graph.nodes;
        long handle = machine.handles.add(scratch);
        try {
            call.accept(handle);
        } finally {
            machine.handles.remove(handle);
        }
        return nodes.isEmpty() ? NOTHING : nodes.get(0).operation;
    }

    private void withdraw(Graph graph) {
        graph.nodes.forEach(this::withdraw);
        machine.handles.remove(graph.handle);
    }

    private void withdraw(Node node) {
        machine.handles.remove(node.handle);
        if (node.child != null) {
            withdraw(node.child);
        }
    }

    private <T> T locked(Supplier<T> call) {
        synchronized (machine) {
            return Objects.requireNonNull(call.get());
        }
    }
}
