package dev.reprise.emulator.jcuda;

import static dev.reprise.emulator.device.Machine.machine;
import static dev.reprise.emulator.jcuda.Pointers.handle;
import static dev.reprise.emulator.jcuda.Pointers.setHandle;

import java.util.function.LongConsumer;
import jcuda.driver.CUDA_HOST_NODE_PARAMS;
import jcuda.driver.CUDA_KERNEL_NODE_PARAMS;
import jcuda.driver.CUDA_MEMCPY3D;
import jcuda.driver.CUDA_MEMSET_NODE_PARAMS;
import jcuda.driver.CUcontext;
import jcuda.driver.CUevent;
import jcuda.driver.CUgraph;
import jcuda.driver.CUgraphNode;
import org.jspecify.annotations.Nullable;

/** Building graphs. */
public final class GraphCalls {
    private GraphCalls() {}

    public static void cuGraphCreate(CUgraph graph, int flags) {
        setHandle(graph, machine().graphs.create(flags));
    }

    public static void cuGraphClone(CUgraph clone, CUgraph graph) {
        setHandle(clone, machine().graphs.cloneOf(handle(graph)));
    }

    public static void cuGraphDestroy(CUgraph graph) {
        machine().graphs.destroy(handle(graph));
    }

    public static void cuGraphDestroyNode(CUgraphNode node) {
        machine().graphs.destroyNode(handle(node));
    }

    public static void cuGraphAddKernelNode(
            CUgraphNode node,
            CUgraph graph,
            CUgraphNode @Nullable [] after,
            long count,
            CUDA_KERNEL_NODE_PARAMS params) {
        add(node, graph, after, count, Nodes.kernel(params));
    }

    public static void cuGraphAddMemcpyNode(
            CUgraphNode node,
            CUgraph graph,
            CUgraphNode @Nullable [] after,
            long count,
            CUDA_MEMCPY3D params,
            CUcontext context) {
        add(node, graph, after, count, Nodes.memcpy(params));
    }

    public static void cuGraphAddMemsetNode(
            CUgraphNode node,
            CUgraph graph,
            CUgraphNode @Nullable [] after,
            long count,
            CUDA_MEMSET_NODE_PARAMS params,
            CUcontext context) {
        add(node, graph, after, count, Nodes.memset(params));
    }

    public static void cuGraphAddHostNode(
            CUgraphNode node, CUgraph graph, CUgraphNode @Nullable [] after, long count, CUDA_HOST_NODE_PARAMS params) {
        add(node, graph, after, count, Nodes.host(params));
    }

    public static void cuGraphAddEventRecordNode(
            CUgraphNode node, CUgraph graph, CUgraphNode @Nullable [] after, long count, CUevent event) {
        add(node, graph, after, count, Nodes.record(event));
    }

    public static void cuGraphAddEventWaitNode(
            CUgraphNode node, CUgraph graph, CUgraphNode @Nullable [] after, long count, CUevent event) {
        add(node, graph, after, count, Nodes.await(event));
    }

    public static void cuGraphAddEmptyNode(
            CUgraphNode node, CUgraph graph, CUgraphNode @Nullable [] after, long count) {
        add(node, graph, after, count, stream -> {});
    }

    public static void cuGraphAddChildGraphNode(
            CUgraphNode node, CUgraph graph, CUgraphNode @Nullable [] after, long count, CUgraph child) {
        setHandle(node, machine().graphs.addChild(handle(graph), Nodes.handles(after, count), handle(child)));
    }

    public static void cuGraphKernelNodeSetParams(CUgraphNode node, CUDA_KERNEL_NODE_PARAMS params) {
        machine().graphs.setNode(handle(node), Nodes.kernel(params));
    }

    public static void cuGraphMemcpyNodeSetParams(CUgraphNode node, CUDA_MEMCPY3D params) {
        machine().graphs.setNode(handle(node), Nodes.memcpy(params));
    }

    public static void cuGraphMemsetNodeSetParams(CUgraphNode node, CUDA_MEMSET_NODE_PARAMS params) {
        // JCuda's JNI gets them instead.
        GraphQueryCalls.cuGraphMemsetNodeGetParams(node, new CUDA_MEMSET_NODE_PARAMS());
    }

    public static void cuGraphHostNodeSetParams(CUgraphNode node, CUDA_HOST_NODE_PARAMS params) {
        machine().graphs.setNode(handle(node), Nodes.host(params));
    }

    public static void cuGraphEventRecordNodeSetEvent(CUgraphNode node, CUevent event) {
        machine().graphs.setNode(handle(node), Nodes.record(event));
    }

    public static void cuGraphEventWaitNodeSetEvent(CUgraphNode node, CUevent event) {
        machine().graphs.setNode(handle(node), Nodes.await(event));
    }

    public static void cuGraphAddDependencies(CUgraph graph, CUgraphNode[] from, CUgraphNode[] to, long count) {
        connect(graph, from, to, count, true);
    }

    public static void cuGraphRemoveDependencies(CUgraph graph, CUgraphNode[] from, CUgraphNode[] to, long count) {
        connect(graph, from, to, count, false);
    }

    private static void add(
            CUgraphNode node, CUgraph graph, CUgraphNode @Nullable [] after, long count, LongConsumer call) {
        setHandle(node, machine().graphs.addNode(handle(graph), Nodes.handles(after, count), call));
    }

    private static void connect(CUgraph graph, CUgraphNode[] from, CUgraphNode[] to, long count, boolean connects) {
        for (int i = 0; i < count; i++) {
            machine().graphs.connect(handle(graph), handle(from[i]), handle(to[i]), connects);
        }
    }
}
