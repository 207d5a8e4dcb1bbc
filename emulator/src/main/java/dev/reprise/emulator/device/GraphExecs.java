package dev.reprise.emulator.device;

import dev.reprise.emulator.base.Result;
import java.util.function.LongConsumer;

/** The calls on executable graphs. */
public final class GraphExecs {
    private final Machine machine;

    private record Exec(Context context, Graph graph) implements Handles.Owned {}

    GraphExecs(Machine machine) {
        this.machine = machine;
    }

    public long instantiate(long graph, long flags) {
        synchronized (machine) {
            Result.INVALID_VALUE.unless(flags >>> 4 == 0, "no such flags");
            Graph copy = machine.graphs.graph(graph).copy();
            copy.inOrder();
            return machine.handles.add(new Exec(machine.contexts.current(), copy));
        }
    }

    public void destroy(long exec) {
        synchronized (machine) {
            get(exec);
            machine.handles.remove(exec);
        }
    }

    /** Only checks its arguments. */
    public void upload(long exec, long stream) {
        synchronized (machine) {
            get(exec);
            machine.streams.get(stream);
        }
    }

    public void launch(long exec, long streamHandle) {
        synchronized (machine) {
            Stream stream = machine.streams.get(streamHandle);
            stream.requireUncaptured();
            get(exec).issue(stream);
        }
    }

    public void setNode(long exec, long node, LongConsumer call) {
        synchronized (machine) {
            machine.graphs.replace(copyOf(exec, node), call);
        }
    }

    public void setChild(long exec, long node, long graph) {
        synchronized (machine) {
            Graph child = copyOf(exec, node).child;
            Graph source = machine.graphs.graph(graph);
            if (child == null || !child.topology().equals(source.topology())) {
                throw Result.INVALID_VALUE.because("the node has no child of that shape");
            }
            child.update(source);
        }
    }

    public void update(long exec, long graph) {
        synchronized (machine) {
            Graph source = machine.graphs.graph(graph);
            Result.GRAPH_EXEC_UPDATE_FAILURE.unless(
                    get(exec).topology().equals(source.topology()), "the shapes differ");
            get(exec).update(source);
        }
    }

    /** The node may also be inside a child node. */
    private Graph.Node copyOf(long exec, long handle) {
        Graph.Node node = machine.graphs.node(handle);
        return get(exec).withChildren().stream()
                .filter(graph -> graph.copies.containsKey(node))
                .findFirst()
                .orElse(get(exec))
                .copyOf(node);
    }

    private Graph get(long exec) {
        return machine.handles.get(exec, Exec.class, Result.INVALID_VALUE).graph;
    }
}
