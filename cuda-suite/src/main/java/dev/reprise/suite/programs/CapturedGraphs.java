package dev.reprise.suite.programs;

import static dev.reprise.suite.programs.Cuda.digest;
import static dev.reprise.suite.programs.Cuda.launch;
import static dev.reprise.suite.programs.Cuda.ok;
import static dev.reprise.suite.programs.Cuda.show;
import static dev.reprise.suite.programs.Nodes.after;
import static dev.reprise.suite.programs.Nodes.begin;
import static dev.reprise.suite.programs.Nodes.end;
import static dev.reprise.suite.programs.Nodes.event;
import static dev.reprise.suite.programs.Nodes.graph;
import static dev.reprise.suite.programs.Nodes.host;
import static dev.reprise.suite.programs.Nodes.instantiate;
import static dev.reprise.suite.programs.Nodes.run;
import static dev.reprise.suite.programs.Nodes.stream;
import static jcuda.driver.JCudaDriver.cuEventElapsedTime;
import static jcuda.driver.JCudaDriver.cuEventQuery;
import static jcuda.driver.JCudaDriver.cuEventRecord;
import static jcuda.driver.JCudaDriver.cuEventRecordWithFlags;
import static jcuda.driver.JCudaDriver.cuGraphAddEventRecordNode;
import static jcuda.driver.JCudaDriver.cuGraphAddEventWaitNode;
import static jcuda.driver.JCudaDriver.cuGraphAddHostNode;
import static jcuda.driver.JCudaDriver.cuGraphDestroy;
import static jcuda.driver.JCudaDriver.cuGraphExecEventRecordNodeSetEvent;
import static jcuda.driver.JCudaDriver.cuGraphExecEventWaitNodeSetEvent;
import static jcuda.driver.JCudaDriver.cuGraphExecHostNodeSetParams;
import static jcuda.driver.JCudaDriver.cuGraphHostNodeSetParams;
import static jcuda.driver.JCudaDriver.cuGraphLaunch;
import static jcuda.driver.JCudaDriver.cuLaunchHostFunc;
import static jcuda.driver.JCudaDriver.cuLaunchKernel;
import static jcuda.driver.JCudaDriver.cuMemcpyDtoDAsync;
import static jcuda.driver.JCudaDriver.cuMemsetD2D16Async;
import static jcuda.driver.JCudaDriver.cuStreamSynchronize;
import static jcuda.driver.JCudaDriver.cuStreamWaitEvent;
import static jcuda.runtime.JCuda.cudaFree;
import static jcuda.runtime.JCuda.cudaLaunchHostFunc;
import static jcuda.runtime.JCuda.cudaMemcpy2DAsync;
import static jcuda.runtime.JCuda.cudaMemcpyAsync;
import static jcuda.runtime.JCuda.cudaMemsetAsync;

import dev.reprise.suite.Steps;
import java.util.ArrayList;
import java.util.List;
import jcuda.Pointer;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUevent;
import jcuda.driver.CUevent_record_flags;
import jcuda.driver.CUfunction;
import jcuda.driver.CUgraph;
import jcuda.driver.CUgraphExec;
import jcuda.driver.CUgraphNode;
import jcuda.driver.CUstream;
import jcuda.driver.JCudaDriver;
import jcuda.runtime.cudaMemcpyKind;
import jcuda.runtime.cudaStream_t;

/** A capture across two streams and both APIs, and graphs with host and event nodes. */
public final class CapturedGraphs {
    private static final int COUNT = Nodes.COUNT;
    private static final int PAUSE_MILLIS = 300;

    private CapturedGraphs() {}

    public static void main(String[] args) throws Exception {
        ok(cudaFree(new Pointer()));
        CUfunction stir = Cuda.stir();
        CUstream stream = stream();
        CUstream side = stream();
        CUdeviceptr a = Nodes.values();
        CUdeviceptr b = Nodes.values();
        CUevent fork = event();
        CUevent join = event();
        CUevent start = event();
        CUevent stop = event();
        ok(cuEventRecord(fork, stream));

        begin(stream);
        ok(cuEventRecordWithFlags(start, stream, CUevent_record_flags.CU_EVENT_RECORD_EXTERNAL));
        launch(stir, COUNT, stream, a, 1);
        ok(cuEventRecord(fork, stream));
        ok(cuStreamWaitEvent(side, fork, 0));
        ok(cudaMemsetAsync(b, 9, 10, new cudaStream_t(side)));
        ok(cuMemsetD2D16Async(b.withByteOffset(64), 32, (short) -2, 3, 2, side));
        launchPacked(stir, side, b, 2);
        ok(cuEventRecord(join, side));
        launch(stir, COUNT, stream, a, 3);
        ok(cuStreamWaitEvent(stream, join, 0));
        ok(cudaMemcpyAsync(
                a, b.withByteOffset(4), 40, cudaMemcpyKind.cudaMemcpyDeviceToDevice, new cudaStream_t(stream)));
        ok(cudaMemcpy2DAsync(b, 64, a, 32, 12, 3, cudaMemcpyKind.cudaMemcpyDeviceToDevice, new cudaStream_t(stream)));
        ok(cuMemcpyDtoDAsync(a.withByteOffset(128), b, 80, stream));
        ok(cuEventRecordWithFlags(stop, stream, CUevent_record_flags.CU_EVENT_RECORD_EXTERNAL));
        CUgraph graph = end(stream);
        CUgraphExec exec = instantiate(graph);
        ok(cuGraphDestroy(graph));

        List<Object> log = new ArrayList<>();
        begin(stream);
        ok(cuLaunchHostFunc(stream, log::add, "captured"));
        ok(cudaLaunchHostFunc(new cudaStream_t(stream), log::add, "by the runtime"));
        CUgraphExec calling = instantiate(end(stream));

        CUgraph built = graph();
        CUgraphNode wait = new CUgraphNode();
        CUgraphNode call = new CUgraphNode();
        CUgraphNode record = new CUgraphNode();
        CUevent done = event();
        ok(cuGraphAddEventWaitNode(wait, built, null, 0, start));
        ok(cuGraphAddHostNode(call, built, after(wait), 1, host(log, "replaced")));
        ok(cuGraphAddEventRecordNode(record, built, after(call), 1, event()));
        ok(cuGraphHostNodeSetParams(call, host(log, "built")));
        CUgraphExec handMade = instantiate(built);
        ok(cuGraphExecEventWaitNodeSetEvent(handMade, wait, stop));
        ok(cuGraphExecEventRecordNodeSetEvent(handMade, record, done));

        for (int step = 0; step < 2; step++) {
            ok(cuGraphLaunch(exec, stream));
            Steps.cut();
            ok(cuStreamSynchronize(stream));
            show(
                    "launched before the cut",
                    digest(a, COUNT) + " " + digest(b, COUNT) + ", timed: " + (millis(start, stop) > 0));
            show("recorded in the capture", cuEventQuery(fork) + " " + cuEventElapsedTime(new float[1], fork, stop));
            run(handMade, stream);
            Thread.sleep(PAUSE_MILLIS);
            run(exec, stream);
            show(
                    "launched after it",
                    digest(a, COUNT) + " " + digest(b, COUNT) + ", later: "
                            + (millis(done, start) > PAUSE_MILLIS * 0.9));
            ok(cuGraphExecHostNodeSetParams(handMade, call, host(log, "updated")));
            Thread.sleep(PAUSE_MILLIS);
        }
        run(calling, stream);
        show("host nodes", log);
    }

    private static void launchPacked(CUfunction stir, CUstream stream, CUdeviceptr values, int salt) {
        Pointer extra = Pointer.to(
                JCudaDriver.CU_LAUNCH_PARAM_BUFFER_POINTER,
                Pointer.to(new long[] {Cuda.address(values), salt}),
                JCudaDriver.CU_LAUNCH_PARAM_BUFFER_SIZE,
                Pointer.to(new long[] {Long.BYTES + Integer.BYTES}),
                JCudaDriver.CU_LAUNCH_PARAM_END);
        ok(cuLaunchKernel(stir, 1, 1, 1, COUNT, 1, 1, 0, stream, null, extra));
    }

    private static float millis(CUevent start, CUevent end) {
        float[] millis = new float[1];
        ok(cuEventElapsedTime(millis, start, end));
        return millis[0];
    }
}
