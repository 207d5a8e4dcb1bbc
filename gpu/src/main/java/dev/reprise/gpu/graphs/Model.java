package dev.reprise.gpu.graphs;

import dev.reprise.cuda.DriverException;
import dev.reprise.cuda.GraphDriver;
import dev.reprise.cuda.NodeParams;
import dev.reprise.gpu.CudaState;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The program's graphs, nodes and executable graphs, by their stable handles. Guarded by the state's monitor. */
final class Model {
    final Works works;

    /** Those that are not inside a node. */
    final Map<Long, Graph> graphs = new LinkedHashMap<>();

    final Map<Long, Exec> execs = new LinkedHashMap<>();

    long lastSerial;

    private final CudaState state;
    private final GraphDriver driver;
    private final Map<Long, Graph> children = new HashMap<>();
    private final Map<Long, Node> nodes = new HashMap<>();
    private final Map<Long, Graph> graphOfNode = new HashMap<>();
    private final Set<Long> execContexts = new HashSet<>();

    Model(CudaState state) {
        this.state = state;
        driver = state.driver().graphs();
        works = new Works(state);
    }

    @Nullable
    Graph graph(long handle) {
        return graphs.getOrDefault(handle, children.get(handle));
    }

    @Nullable
    Node node(long handle) {
        return nodes.get(handle);
    }

    /** Reads a graph that the driver has just made. The context is that of its copies and memsets, or 0. */
    Graph add(long handle, long context) {
        Graph graph = read(handle, context);
        graphs.put(handle, graph);
        return graph;
    }

    /** Reads a node that the driver has just made. */
    void addNode(Graph graph, long handle, long context) {
        Node node = new Node(handle, ++lastSerial, works.read(state.handles.real(handle), context));
        if (node.work.params.type() == NodeParams.CHILD) {
            node.child = read(state.handles.stable(node.work.params.words()[0]), context);
        }
        graph.nodes.add(node);
        enter(graph, node);
    }

    /** Makes a node known by its handle, and the graph inside it. */
    void enter(Graph graph, Node node) {
        nodes.put(node.handle, node);
        graphOfNode.put(node.handle, graph);
        if (node.child != null) {
            children.put(node.child.handle, node.child);
        }
    }

    /** Notes which node of a clone, or of the graph in a child node, came from which of its source's. */
    void cloned(@Nullable Graph source, @Nullable Graph clone) {
        if (source == null || clone == null) {
            return;
        }
        for (Node node : source.nodes) {
            try {
                long real = driver.nodeFindInClone(state.handles.real(node.handle), state.handles.real(clone.handle));
                Node twin = nodes.get(state.handles.stable(real));
                if (twin != null) {
                    twin.origin = node.serial;
                    twin.work = node.work;
                    cloned(node.child, twin.child);
                }
            } catch (DriverException e) {
                // Then the program cannot find it either.
            }
        }
    }

    void remove(long handle) {
        Graph graph = graphs.remove(handle);
        if (graph != null) {
            graph.allNodes().forEach(this::forget);
        }
    }

    void removeNode(long handle) {
        Node node = nodes.get(handle);
        Graph graph = graphOfNode.get(handle);
        if (node != null && graph != null) {
            graph.nodes.remove(node);
            forget(node);
            if (node.child != null) {
                node.child.allNodes().forEach(this::forget);
            }
        }
    }

    /** An executable graph ends with its context. */
    void ended(long handle) {
        works.ended(handle);
        if (execContexts.remove(handle)) {
            for (Exec exec : List.copyOf(execs.values())) {
                if (exec.context == handle) {
                    execs.remove(exec.handle);
                    state.handles.remove(exec.handle);
                }
            }
        }
    }

    void add(Exec exec) {
        execs.put(exec.handle, exec);
        execContexts.add(exec.context);
    }

    /** A graph as it is now, with its edges. No other thread may be changing it. */
    Graph copy(long handle) {
        Graph copy = new Graph(handle);
        try {
            Map<Long, Integer> indexes = new HashMap<>();
            for (long real : driver.getNodes(state.handles.real(handle))) {
                indexes.put(real, indexes.size());
                copy.nodes.add(copyNode(state.handles.stable(real)));
            }
            long[] edges = EdgeOrder.of(driver.getEdges(state.handles.real(handle)), driver::nodeGetDependencies);
            copy.edges = new int[edges.length];
            for (int i = 0; i < edges.length; i++) {
                copy.edges[i] = indexes.getOrDefault(edges[i], -1);
            }
        } catch (DriverException e) {
            copy.nodes.add(new Node(0, 0, Work.flawed("edges that Reprise cannot read (" + e.getMessage() + ")")));
        }
        return copy;
    }

    /** Of graphs and of executable graphs. */
    List<Node> allNodes() {
        List<Node> all = new ArrayList<>(nodes.values());
        for (Exec exec : execs.values()) {
            all.addAll(exec.graph.allNodes());
        }
        return all;
    }

    List<String> obstacles() {
        Set<String> reasons = new LinkedHashSet<>();
        for (Node node : allNodes()) {
            String obstacle = works.obstacle(node.work);
            if (obstacle != null) {
                reasons.add(refusal(obstacle));
            }
        }
        for (Exec exec : execs.values()) {
            if (exec.flaw != null) {
                reasons.add(refusal(exec.flaw));
            }
        }
        return new ArrayList<>(reasons);
    }

    static String refusal(String obstacle) {
        return "One of the program's CUDA graphs holds " + obstacle + ", which Reprise cannot rebuild. Do that work"
                + " outside the graph, or destroy the graph and its executable graphs before a checkpoint.";
    }

    private Graph read(long handle, long context) {
        Graph graph = new Graph(handle);
        try {
            for (long real : driver.getNodes(state.handles.real(handle))) {
                addNode(graph, state.handles.stable(real), context);
            }
        } catch (DriverException e) {
            // A copy meets the same failure, or nodes that are not known, and is refused.
        }
        return graph;
    }

    private Node copyNode(long handle) {
        Node node = nodes.get(handle);
        if (node == null) {
            return new Node(handle, 0, Work.flawed("a node that Reprise did not see being added"));
        }
        Node copy = new Node(handle, node.serial, node.work);
        copy.origin = node.origin;
        copy.child = node.child == null ? null : copy(node.child.handle);
        return copy;
    }

    private void forget(Node node) {
        nodes.remove(node.handle);
        graphOfNode.remove(node.handle);
        state.handles.remove(node.handle);
        if (node.child != null) {
            children.remove(node.child.handle);
            state.handles.remove(node.child.handle);
        }
    }
}
