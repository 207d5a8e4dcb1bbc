package dev.reprise.emulator.jcuda;

import static dev.reprise.emulator.device.Machine.machine;
import static dev.reprise.emulator.jcuda.Pointers.handle;
import static dev.reprise.emulator.jcuda.Pointers.setHandle;

import dev.reprise.cuda.NodeParams;
import jcuda.driver.CUDA_HOST_NODE_PARAMS;
import jcuda.driver.CUDA_KERNEL_NODE_PARAMS;
import jcuda.driver.CUDA_MEMSET_NODE_PARAMS;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUevent;
import jcuda.driver.CUfunction;
import jcuda.driver.CUgraph;
import jcuda.driver.CUgraphNode;
import org.jspecify.annotations.Nullable;

/** Queries of graphs. Like JCuda, they leave out the pointers in a kernel node or a copy. */
public final class GraphQueryCalls {
    private GraphQueryCalls() {}

    public static void cuGraphGetNodes(CUgraph graph, CUgraphNode @Nullable [] nodes, long[] count) {
        Nodes.list(machine().graphs.nodes(handle(graph)), 0, 1, nodes, count);
    }

    public static void cuGraphGetRootNodes(CUgraph graph, CUgraphNode @Nullable [] nodes, long[] count) {
        Nodes.list(machine().graphs.roots(handle(graph)), 0, 1, nodes, count);
    }

    public static void cuGraphGetEdges(
            CUgraph graph, CUgraphNode @Nullable [] from, CUgraphNode @Nullable [] to, long[] count) {
        long[] edges = machine().graphs.edges(handle(graph));
        Nodes.list(edges, 0, 2, from, count);
        Nodes.list(edges, 1, 2, to, count);
    }

    public static void cuGraphNodeGetDependencies(CUgraphNode node, CUgraphNode @Nullable [] nodes, long[] count) {
        Nodes.list(machine().graphs.neighbours(handle(node), true), 0, 1, nodes, count);
    }

    public static void cuGraphNodeGetDependentNodes(CUgraphNode node, CUgraphNode @Nullable [] nodes, long[] count) {
        Nodes.list(machine().graphs.neighbours(handle(node), false), 0, 1, nodes, count);
    }

    public static void cuGraphNodeFindInClone(CUgraphNode found, CUgraphNode node, CUgraph clone) {
        setHandle(found, machine().graphs.findInClone(handle(node), handle(clone)));
    }

    public static void cuGraphNodeGetType(CUgraphNode node, int[] type) {
        type[0] = machine().graphs.params(handle(node)).type();
    }

    public static void cuGraphChildGraphNodeGetGraph(CUgraphNode node, CUgraph graph) {
        setHandle(graph, Nodes.words(node, NodeParams.CHILD)[0]);
    }

    public static void cuGraphEventRecordNodeGetEvent(CUgraphNode node, CUevent event) {
        setHandle(event, Nodes.words(node, NodeParams.RECORD)[0]);
    }

    public static void cuGraphEventWaitNodeGetEvent(CUgraphNode node, CUevent event) {
        setHandle(event, Nodes.words(node, NodeParams.WAIT)[0]);
    }

    public static void cuGraphHostNodeGetParams(CUgraphNode node, CUDA_HOST_NODE_PARAMS params) {
        Nodes.words(node, NodeParams.HOST);
    }

    public static void cuGraphKernelNodeGetParams(CUgraphNode node, CUDA_KERNEL_NODE_PARAMS params) {
        long[] words = Nodes.words(node, NodeParams.KERNEL);
        params.func = new CUfunction();
        setHandle(params.func, words[0]);
        params.gridDimX = (int) words[1];
        params.gridDimY = (int) words[2];
        params.gridDimZ = (int) words[3];
        params.blockDimX = (int) words[4];
        params.blockDimY = (int) words[5];
        params.blockDimZ = (int) words[6];
        params.sharedMemBytes = (int) words[7];
    }

    public static void cuGraphMemsetNodeGetParams(CUgraphNode node, CUDA_MEMSET_NODE_PARAMS params) {
        long[] words = Nodes.words(node, NodeParams.MEMSET);
        params.dst = new CUdeviceptr();
        setHandle(params.dst, words[0]);
        params.pitch = words[1];
        params.value = (int) words[2];
        params.elementSize = (int) words[3];
        params.width = words[4];
        params.height = words[5];
    }
}
