package dev.reprise.suite.programs;

import static dev.reprise.suite.programs.Cuda.digest;
import static dev.reprise.suite.programs.Cuda.launch;
import static dev.reprise.suite.programs.Cuda.ok;
import static dev.reprise.suite.programs.Cuda.show;
import static dev.reprise.suite.programs.Nodes.after;
import static dev.reprise.suite.programs.Nodes.begin;
import static dev.reprise.suite.programs.Nodes.event;
import static dev.reprise.suite.programs.Nodes.graph;
import static dev.reprise.suite.programs.Nodes.host;
import static dev.reprise.suite.programs.Nodes.instantiate;
import static dev.reprise.suite.programs.Nodes.kernel;
import static dev.reprise.suite.programs.Nodes.memset;
import static dev.reprise.suite.programs.Nodes.run;
import static dev.reprise.suite.programs.Nodes.stream;
import static jcuda.driver.JCudaDriver.cuEventQuery;
import static jcuda.driver.JCudaDriver.cuEventRecord;
import static jcuda.driver.JCudaDriver.cuEventRecordWithFlags;
import static jcuda.driver.JCudaDriver.cuEventSynchronize;
import static jcuda.driver.JCudaDriver.cuGraphAddDependencies;
import static jcuda.driver.JCudaDriver.cuGraphAddEmptyNode;
import static jcuda.driver.JCudaDriver.cuGraphAddKernelNode;
import static jcuda.driver.JCudaDriver.cuGraphChildGraphNodeGetGraph;
import static jcuda.driver.JCudaDriver.cuGraphCreate;
import static jcuda.driver.JCudaDriver.cuGraphDestroy;
import static jcuda.driver.JCudaDriver.cuGraphDestroyNode;
import static jcuda.driver.JCudaDriver.cuGraphExecDestroy;
import static jcuda.driver.JCudaDriver.cuGraphExecKernelNodeSetParams;
import static jcuda.driver.JCudaDriver.cuGraphExecMemsetNodeSetParams;
import static jcuda.driver.JCudaDriver.cuGraphHostNodeSetParams;
import static jcuda.driver.JCudaDriver.cuGraphLaunch;
import static jcuda.driver.JCudaDriver.cuGraphMemsetNodeGetParams;
import static jcuda.driver.JCudaDriver.cuGraphNodeFindInClone;
import static jcuda.driver.JCudaDriver.cuGraphRemoveDependencies;
import static jcuda.driver.JCudaDriver.cuGraphUpload;
import static jcuda.driver.JCudaDriver.cuLaunchHostFunc;
import static jcuda.driver.JCudaDriver.cuMemsetD8Async;
import static jcuda.driver.JCudaDriver.cuStreamAddCallback;
import static jcuda.driver.JCudaDriver.cuStreamBeginCapture;
import static jcuda.driver.JCudaDriver.cuStreamDestroy;
import static jcuda.driver.JCudaDriver.cuStreamEndCapture;
import static jcuda.driver.JCudaDriver.cuStreamIsCapturing;
import static jcuda.driver.JCudaDriver.cuStreamQuery;
import static jcuda.driver.JCudaDriver.cuStreamSynchronize;
import static jcuda.driver.JCudaDriver.cuStreamWaitEvent;
import static jcuda.driver.JCudaDriver.cuStreamWaitValue32;
import static jcuda.driver.JCudaDriver.cuStreamWaitValue64;
import static jcuda.driver.JCudaDriver.cuStreamWriteValue64;
import static jcuda.driver.JCudaDriver.cuThreadExchangeStreamCaptureMode;

import dev.reprise.suite.Steps;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntSupplier;
import jcuda.driver.CUDA_KERNEL_NODE_PARAMS;
import jcuda.driver.CUDA_MEMSET_NODE_PARAMS;
import jcuda.driver.CUcontext;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUevent;
import jcuda.driver.CUfunction;
import jcuda.driver.CUgraph;
import jcuda.driver.CUgraphExec;
import jcuda.driver.CUgraphNode;
import jcuda.driver.CUstream;
import jcuda.driver.CUstreamCaptureMode;
import jcuda.driver.JCudaDriver;

/** The codes of valid and invalid calls on captures and graphs, before and after a cut. */
public final class GraphCodes {
    private final CUcontext context = Cuda.context();
    private final CUfunction stir = Cuda.stir();
    private final CUstream stream = stream();
    private final CUstream side = stream();
    private final CUdeviceptr values = Nodes.values();
    private final CUevent event = event();
    private final CUgraph graph = graph();
    private final CUgraph other = graph();
    private final CUgraphNode first;
    private final CUgraphNode second;
    private final CUgraphNode foreign;
    private final CUgraphExec exec;

    private GraphCodes() throws IOException {
        first = Nodes.add(graph, kernel(stir, values, 1));
        second = Nodes.add(graph, kernel(stir, values, 2), first);
        Nodes.add(other, kernel(stir, values, 3));
        exec = instantiate(graph);
        foreign = Nodes.add(other, kernel(stir, values, 4));
    }

    public static void main(String[] args) throws Exception {
        GraphCodes codes = new GraphCodes();
        codes.captures();
        codes.graphs();
        int[] mode = {CUstreamCaptureMode.CU_STREAM_CAPTURE_MODE_RELAXED};
        ok(cuThreadExchangeStreamCaptureMode(mode));
        Steps.cut();
        ok(cuThreadExchangeStreamCaptureMode(mode));
        show("the thread's mode", mode[0]);
        codes.graphs();
        codes.captures();
    }

    private void captures() {
        CUgraph made = new CUgraph();
        show("no such mode", List.of(cuStreamBeginCapture(stream, 7), cuThreadExchangeStreamCaptureMode(new int[] {7
        })));
        show("capture the default stream", cuStreamBeginCapture(new CUstream(), 0));
        show("end none", cuStreamEndCapture(stream, made));
        show("external record outside", cuEventRecordWithFlags(event, stream, 1));
        during("begin twice", () -> cuStreamBeginCapture(stream, 0));
        during("wait for it", () -> cuStreamSynchronize(stream));
        during("query it", () -> cuStreamQuery(stream));
        during("query another", () -> cuStreamQuery(side));
        during("wait for the context", JCudaDriver::cuCtxSynchronize);
        during("callback", () -> cuStreamAddCallback(stream, (s, code, data) -> {}, null, 0));
        during("launch a graph", () -> cuGraphLaunch(exec, stream));
        during("update a graph", () -> cuGraphExecKernelNodeSetParams(exec, first, kernel(stir, values, 1)));
        during("destroy a stream", () -> cuStreamDestroy(stream()));
        during("query its event", () -> cuEventRecord(event, stream) + cuEventQuery(event));
        during("leave a stream unjoined", () -> fork() + cuMemsetD8Async(values, (byte) 0, 1, side));
        during("end in another stream", () -> fork() + cuStreamEndCapture(side, made));
        during("record", () -> cuEventRecord(event, stream));
        show("its event", List.of(cuEventQuery(event), cuEventSynchronize(event), cuStreamWaitEvent(side, event, 0)));
        ok(cuEventRecord(event, side));
        during("wait for earlier work", () -> cuStreamWaitEvent(stream, event, 0));
        show("callback's flags", cuStreamAddCallback(stream, (s, code, data) -> {}, null, 1));
        show("misaligned value", cuStreamWaitValue32(stream, values.withByteOffset(1), 0, 0));
        ok(cuStreamWriteValue64(stream, values, 5, 0));
        show("value reached", cuStreamWaitValue64(stream, values, 4, 0) + cuStreamSynchronize(stream));
    }

    private int fork() {
        return cuEventRecord(event, stream) + cuStreamWaitEvent(side, event, 0);
    }

    private void during(String what, IntSupplier call) {
        begin(stream);
        launch(stir, Nodes.COUNT, stream, values, 1);
        int code = call.getAsInt();
        int[] status = new int[1];
        ok(cuStreamIsCapturing(stream, status));
        int host = cuLaunchHostFunc(stream, data -> {}, null);
        CUgraph made = new CUgraph();
        int end = cuStreamEndCapture(stream, made);
        show("in a capture, " + what, code + ", status " + status[0] + ", host function " + host + ", end " + end);
        if (end == 0) {
            ok(cuGraphDestroy(made));
        }
    }

    private void graphs() {
        CUgraphNode node = new CUgraphNode();
        CUDA_KERNEL_NODE_PARAMS params = kernel(stir, values, 5);
        show("graph's flags", cuGraphCreate(new CUgraph(), 1));
        show(
                "null handles",
                List.of(
                        cuGraphDestroy(new CUgraph()),
                        cuGraphExecDestroy(new CUgraphExec()),
                        cuGraphLaunch(new CUgraphExec(), stream),
                        cuGraphDestroyNode(node)));
        show("after a foreign node", cuGraphAddKernelNode(node, graph, after(foreign), 1, params));
        show("after one twice", cuGraphAddEmptyNode(node, graph, after(first, first), 2));
        show("an edge again", cuGraphAddDependencies(graph, after(first), after(second), 1));
        show("no such edge", cuGraphRemoveDependencies(graph, after(second), after(first), 1));
        ok(cuGraphAddDependencies(graph, after(second), after(first), 1));
        show("a cycle", instantiate(new CUgraphExec(), graph));
        ok(cuGraphRemoveDependencies(graph, after(second), after(first), 1));
        show("not a clone", cuGraphNodeFindInClone(node, first, other));
        show(
                "another type",
                List.of(
                        cuGraphMemsetNodeGetParams(first, new CUDA_MEMSET_NODE_PARAMS()),
                        cuGraphHostNodeSetParams(first, host(new ArrayList<>(), 1)),
                        cuGraphChildGraphNodeGetGraph(first, new CUgraph())));
        show("update another type", cuGraphExecMemsetNodeSetParams(exec, first, memset(values, 0, 1), context));
        show("update a foreign node", cuGraphExecKernelNodeSetParams(exec, foreign, params));
        show("update", cuGraphExecKernelNodeSetParams(exec, second, params));
        params.blockDimX = 4096;
        show(
                "too large a block",
                List.of(
                        cuGraphAddKernelNode(node, graph, null, 0, params),
                        cuGraphExecKernelNodeSetParams(exec, second, params)));
        show("upload", cuGraphUpload(exec, stream));
        run(exec, stream);
        show("values", digest(values, Nodes.COUNT));
    }
}
