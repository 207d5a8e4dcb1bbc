package dev.reprise.gpu.libcuda;

import static dev.reprise.cuda.NodeParams.MEMORY_TYPE;
import static dev.reprise.gpu.libcuda.NativeDriver.check;

import dev.reprise.cuda.NodeParams;

/** Reads and adds nodes of all types but kernels. */
final class NativeNodes {
    private static final String READING = "Reading a graph's node";
    private static final long LOW_HALF = 0xffffffffL;

    private NativeNodes() {}

    static NodeParams read(long node, int type) {
        long[] one = new long[1];
        switch (type) {
            case NodeParams.MEMCPY -> {
                return copy(node);
            }
            case NodeParams.MEMSET -> {
                long[] set = new long[5];
                check(READING, LibGraphs.cuGraphMemsetNodeGetParams(node, set));
                return NodeParams.of(type, set[0], set[1], set[2] & LOW_HALF, set[2] >>> 32, set[3], set[4]);
            }
            case NodeParams.HOST -> {
                long[] host = new long[2];
                check(READING, LibGraphs.cuGraphHostNodeGetParams(node, host));
                one[0] = host[0] == HostEntry.ADDRESS ? host[1] : 0;
            }
            case NodeParams.CHILD -> check(READING, LibGraphs.cuGraphChildGraphNodeGetGraph(node, one));
            case NodeParams.WAIT -> check(READING, LibGraphs.cuGraphEventWaitNodeGetEvent(node, one));
            case NodeParams.RECORD -> check(READING, LibGraphs.cuGraphEventRecordNodeGetEvent(node, one));
            default -> {
                return NodeParams.of(type);
            }
        }
        return NodeParams.of(type, one);
    }

    static long add(long graph, NodeParams params) {
        long[] node = new long[1];
        long[] context = new long[1];
        long[] w = params.words();
        check("cuCtxGetCurrent", LibCuda.cuCtxGetCurrent(context));
        int result =
                switch (params.type()) {
                    case NodeParams.MEMCPY -> LibGraphs.cuGraphAddMemcpyNode(node, graph, 0, 0, w, context[0]);
                    case NodeParams.MEMSET -> {
                        long[] set = {w[0], w[1], w[2] | (w[3] << 32), w[4], w[5]};
                        yield LibGraphs.cuGraphAddMemsetNode(node, graph, 0, 0, set, context[0]);
                    }
                    case NodeParams.HOST -> LibGraphs.cuGraphAddHostNode(node, graph, 0, 0, HostEntry.params(w[0]));
                    case NodeParams.CHILD -> LibGraphs.cuGraphAddChildGraphNode(node, graph, 0, 0, w[0]);
                    case NodeParams.WAIT -> LibGraphs.cuGraphAddEventWaitNode(node, graph, 0, 0, w[0]);
                    case NodeParams.RECORD -> LibGraphs.cuGraphAddEventRecordNode(node, graph, 0, 0, w[0]);
                    default -> LibGraphs.cuGraphAddEmptyNode(node, graph, 0, 0);
                };
        check("Adding a graph's node of type " + params.type(), result);
        return node[0];
    }

    /** Clears the padding, the reserved word, and the places that an end's type does not select. */
    private static NodeParams copy(long node) {
        long[] words = new long[NodeParams.DEPTH + 1];
        check(READING, LibGraphs.cuGraphMemcpyNodeGetParams(node, words));
        NodeParams copy = NodeParams.of(NodeParams.MEMCPY, words);
        for (int end : new int[] {NodeParams.SOURCE, NodeParams.TARGET}) {
            words[end + MEMORY_TYPE] &= LOW_HALF;
            for (int i = end + MEMORY_TYPE + 1; i < end + NodeParams.PITCH; i++) {
                words[i] = i == copy.place(end) ? words[i] : 0;
            }
        }
        return copy;
    }
}
