package dev.reprise.gpu.libcuda;

import static dev.reprise.gpu.libcuda.NativeDriver.check;

import dev.reprise.cuda.GraphDriver;
import dev.reprise.cuda.NodeParams;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

final class NativeGraphDriver implements GraphDriver {
    private static final int NOT_READY = 600;
    private static final int MEMORY_TYPE = 2;

    private interface Query {
        int ask(long handle, long @Nullable [] nodes, long[] count);
    }

    @Override
    public void streamBeginCapture(long stream) {
        check("cuStreamBeginCapture", LibGraphs.cuStreamBeginCapture_v2(stream, RELAXED));
    }

    @Override
    public long streamEndCapture(long stream) {
        long[] out = new long[1];
        check("cuStreamEndCapture", LibGraphs.cuStreamEndCapture(stream, out));
        return out[0];
    }

    @Override
    public int threadExchangeStreamCaptureMode(int mode) {
        int[] both = {mode};
        check("cuThreadExchangeStreamCaptureMode", LibGraphs.cuThreadExchangeStreamCaptureMode(both));
        return both[0];
    }

    @Override
    public boolean streamQuery(long stream) {
        int result = LibGraphs.cuStreamQuery(stream);
        check("cuStreamQuery", result == NOT_READY ? 0 : result);
        return result == 0;
    }

    @Override
    public boolean knowsAddress(long address) {
        return LibGraphs.cuPointerGetAttribute(new long[1], MEMORY_TYPE, address) == 0;
    }

    @Override
    public long create() {
        long[] out = new long[1];
        check("cuGraphCreate", LibGraphs.cuGraphCreate(out, 0));
        return out[0];
    }

    @Override
    public void destroy(long graph) {
        check("cuGraphDestroy", LibGraphs.cuGraphDestroy(graph));
    }

    @Override
    public long[] getNodes(long graph) {
        return list(LibGraphs::cuGraphGetNodes, graph);
    }

    @Override
    public long[] getRootNodes(long graph) {
        return list(LibGraphs::cuGraphGetRootNodes, graph);
    }

    @Override
    public long[] nodeGetDependencies(long node) {
        return list(LibGraphs::cuGraphNodeGetDependencies, node);
    }

    @Override
    public long[] nodeGetDependentNodes(long node) {
        return list(LibGraphs::cuGraphNodeGetDependentNodes, node);
    }

    @Override
    public long[] getEdges(long graph) {
        long[] count = new long[1];
        check("cuGraphGetEdges", LibGraphs.cuGraphGetEdges(graph, null, null, count));
        long[] from = new long[(int) count[0]];
        long[] to = new long[from.length];
        if (from.length > 0) {
            check("cuGraphGetEdges", LibGraphs.cuGraphGetEdges(graph, from, to, count));
        }
        long[] edges = new long[2 * from.length];
        for (int i = 0; i < from.length; i++) {
            edges[2 * i] = from[i];
            edges[2 * i + 1] = to[i];
        }
        return edges;
    }

    @Override
    public void addDependencies(long graph, long[] edges) {
        for (int i = 0; i < edges.length; i += 2) {
            long[] from = {edges[i]};
            long[] to = {edges[i + 1]};
            check("cuGraphAddDependencies", LibGraphs.cuGraphAddDependencies(graph, from, to, 1));
        }
    }

    @Override
    public long nodeFindInClone(long node, long clone) {
        long[] out = new long[1];
        check("cuGraphNodeFindInClone", LibGraphs.cuGraphNodeFindInClone(out, node, clone));
        return out[0];
    }

    @Override
    public NodeParams nodeGetParams(long node) {
        synchronized (Outputs.RESULT) {
            check("cuGraphNodeGetType", LibGraphs.cuGraphNodeGetType(node, Outputs.ADDRESS));
            int type = Outputs.RESULT.getInt(0);
            return type == NodeParams.KERNEL ? KernelNodes.read(node) : NativeNodes.read(node, type);
        }
    }

    @Override
    public long addNode(long graph, NodeParams params) {
        if (params.type() == NodeParams.KERNEL) {
            synchronized (Outputs.RESULT) {
                return KernelNodes.add(graph, params);
            }
        } else if (params.type() != NodeParams.CHILD) {
            return NativeNodes.add(graph, params);
        }
        long empty = create();
        try {
            return NativeNodes.add(graph, NodeParams.of(NodeParams.CHILD, empty));
        } finally {
            destroy(empty);
        }
    }

    @Override
    public long instantiate(long graph, long flags) {
        long[] out = new long[1];
        check("cuGraphInstantiate", LibGraphs.cuGraphInstantiateWithFlags(out, graph, flags));
        return out[0];
    }

    @Override
    public void runHostFunctionsWith(LongConsumer runner) {
        HostEntry.runner = runner;
    }

    @Override
    public void launchHostFunc(long stream, long id) {
        check("cuLaunchHostFunc", LibGraphs.cuLaunchHostFunc(stream, HostEntry.ADDRESS, id));
    }

    @Override
    public void hostNodeSetParams(long node, long id) {
        check("cuGraphHostNodeSetParams", LibGraphs.cuGraphHostNodeSetParams(node, HostEntry.params(id)));
    }

    @Override
    public void execHostNodeSetParams(long exec, long node, long id) {
        check("cuGraphExecHostNodeSetParams", LibGraphs.cuGraphExecHostNodeSetParams(exec, node, HostEntry.params(id)));
    }

    /** Asks once for the count, and once for the nodes. */
    private static long[] list(Query query, long handle) {
        long[] count = new long[1];
        check("Counting a graph's nodes", query.ask(handle, null, count));
        long[] nodes = new long[(int) count[0]];
        if (nodes.length > 0) {
            check("Listing a graph's nodes", query.ask(handle, nodes, count));
        }
        return nodes;
    }
}
