package dev.reprise.emulator.jcuda;

import static dev.reprise.emulator.device.Machine.machine;
import static dev.reprise.emulator.jcuda.Pointers.handle;
import static dev.reprise.emulator.jcuda.Pointers.setHandle;

import jcuda.driver.CUDA_HOST_NODE_PARAMS;
import jcuda.driver.CUDA_KERNEL_NODE_PARAMS;
import jcuda.driver.CUDA_MEMCPY3D;
import jcuda.driver.CUDA_MEMSET_NODE_PARAMS;
import jcuda.driver.CUcontext;
import jcuda.driver.CUevent;
import jcuda.driver.CUgraph;
import jcuda.driver.CUgraphExec;
import jcuda.driver.CUgraphExecUpdateResult;
import jcuda.driver.CUgraphNode;
import jcuda.driver.CUstream;
import org.jspecify.annotations.Nullable;

/** Stream captures and executable graphs. */
public final class GraphExecCalls {
    private GraphExecCalls() {}

    public static void cuStreamBeginCapture(CUstream stream, int mode) {
        machine().captures.begin(handle(stream), mode);
    }

    public static void cuStreamEndCapture(CUstream stream, CUgraph graph) {
        setHandle(graph, 0);
        setHandle(graph, machine().captures.end(handle(stream)));
    }

    public static void cuStreamIsCapturing(CUstream stream, int[] status) {
        status[0] = machine().captures.status(handle(stream));
    }

    public static void cuThreadExchangeStreamCaptureMode(int[] mode) {
        mode[0] = machine().captures.exchangeMode(mode[0]);
    }

    public static void cuGraphInstantiate(CUgraphExec exec, CUgraph graph, long flags) {
        setHandle(exec, machine().execs.instantiate(handle(graph), flags));
    }

    public static void cuGraphInstantiate(
            CUgraphExec exec, CUgraph graph, @Nullable CUgraphNode culprit, byte @Nullable [] log, long logBytes) {
        cuGraphInstantiate(exec, graph, 0);
    }

    public static void cuGraphExecDestroy(CUgraphExec exec) {
        machine().execs.destroy(handle(exec));
    }

    public static void cuGraphUpload(CUgraphExec exec, @Nullable CUstream stream) {
        machine().execs.upload(handle(exec), handle(stream));
    }

    public static void cuGraphLaunch(CUgraphExec exec, CUstream stream) {
        machine().execs.launch(handle(exec), handle(stream));
    }

    public static void cuGraphExecUpdate(
            CUgraphExec exec, CUgraph graph, @Nullable CUgraphNode culprit, int[] outcome) {
        outcome[0] = CUgraphExecUpdateResult.CU_GRAPH_EXEC_UPDATE_ERROR_TOPOLOGY_CHANGED;
        machine().execs.update(handle(exec), handle(graph));
        outcome[0] = CUgraphExecUpdateResult.CU_GRAPH_EXEC_UPDATE_SUCCESS;
    }

    public static void cuGraphExecKernelNodeSetParams(
            CUgraphExec exec, CUgraphNode node, CUDA_KERNEL_NODE_PARAMS params) {
        machine().execs.setNode(handle(exec), handle(node), Nodes.kernel(params));
    }

    public static void cuGraphExecMemcpyNodeSetParams(
            CUgraphExec exec, CUgraphNode node, CUDA_MEMCPY3D params, CUcontext context) {
        machine().execs.setNode(handle(exec), handle(node), Nodes.memcpy(params));
    }

    public static void cuGraphExecMemsetNodeSetParams(
            CUgraphExec exec, CUgraphNode node, CUDA_MEMSET_NODE_PARAMS params, CUcontext context) {
        machine().execs.setNode(handle(exec), handle(node), Nodes.memset(params));
    }

    public static void cuGraphExecHostNodeSetParams(CUgraphExec exec, CUgraphNode node, CUDA_HOST_NODE_PARAMS params) {
        machine().execs.setNode(handle(exec), handle(node), Nodes.host(params));
    }

    public static void cuGraphExecEventRecordNodeSetEvent(CUgraphExec exec, CUgraphNode node, CUevent event) {
        machine().execs.setNode(handle(exec), handle(node), Nodes.record(event));
    }

    public static void cuGraphExecEventWaitNodeSetEvent(CUgraphExec exec, CUgraphNode node, CUevent event) {
        machine().execs.setNode(handle(exec), handle(node), Nodes.await(event));
    }

    public static void cuGraphExecChildGraphNodeSetParams(CUgraphExec exec, CUgraphNode node, CUgraph child) {
        machine().execs.setChild(handle(exec), handle(node), handle(child));
    }
}
