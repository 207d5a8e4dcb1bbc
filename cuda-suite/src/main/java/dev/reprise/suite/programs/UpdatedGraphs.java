package dev.reprise.suite.programs;

import static dev.reprise.suite.programs.Cuda.digest;
import static dev.reprise.suite.programs.Cuda.launch;
import static dev.reprise.suite.programs.Cuda.ok;
import static dev.reprise.suite.programs.Cuda.show;
import static dev.reprise.suite.programs.Nodes.begin;
import static dev.reprise.suite.programs.Nodes.end;
import static dev.reprise.suite.programs.Nodes.event;
import static dev.reprise.suite.programs.Nodes.instantiate;
import static dev.reprise.suite.programs.Nodes.run;
import static dev.reprise.suite.programs.Nodes.stream;
import static jcuda.driver.JCudaDriver.cuEventRecord;
import static jcuda.driver.JCudaDriver.cuGraphDestroy;
import static jcuda.driver.JCudaDriver.cuGraphExecDestroy;
import static jcuda.driver.JCudaDriver.cuGraphExecUpdate;
import static jcuda.driver.JCudaDriver.cuMemAllocHost;
import static jcuda.driver.JCudaDriver.cuMemHostRegister;
import static jcuda.driver.JCudaDriver.cuMemcpyDtoHAsync;
import static jcuda.driver.JCudaDriver.cuMemcpyHtoDAsync;
import static jcuda.driver.JCudaDriver.cuStreamWaitEvent;

import dev.reprise.suite.Steps;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import jcuda.Pointer;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUevent;
import jcuda.driver.CUfunction;
import jcuda.driver.CUgraph;
import jcuda.driver.CUgraphExec;
import jcuda.driver.CUgraphNode;
import jcuda.driver.CUstream;

/** Each step captures its work anew, with copies through pinned and registered memory, and updates one executable graph from it. */
public final class UpdatedGraphs {
    private UpdatedGraphs() {}

    public static void main(String[] args) throws Exception {
        Cuda.context();
        CUfunction stir = Cuda.stir();
        CUstream stream = stream();
        CUstream side = stream();
        CUevent event = event();
        CUdeviceptr a = Nodes.values();
        CUdeviceptr b = Nodes.values();
        Pointer pinned = new Pointer();
        ok(cuMemAllocHost(pinned, Nodes.BYTES));
        ByteBuffer bytes = pinned.getByteBuffer().order(ByteOrder.nativeOrder());
        ByteBuffer own = ByteBuffer.allocateDirect(Nodes.BYTES).order(ByteOrder.nativeOrder());
        ok(cuMemHostRegister(Pointer.to(own), Nodes.BYTES, 0));

        CUgraphExec exec = null;
        for (int step = 0; step < 4; step++) {
            begin(stream);
            ok(cuMemcpyHtoDAsync(a, pinned, Integer.BYTES, stream));
            ok(cuEventRecord(event, stream));
            ok(cuStreamWaitEvent(side, event, 0));
            launch(stir, Nodes.COUNT, side, b, step);
            launch(stir, Nodes.COUNT, stream, a, -step);
            ok(cuEventRecord(event, side));
            ok(cuStreamWaitEvent(stream, event, 0));
            ok(cuMemcpyDtoHAsync(Pointer.to(own), a, Integer.BYTES, stream));
            CUgraph graph = end(stream);
            exec = exec == null ? instantiate(graph) : update(exec, graph);
            ok(cuGraphDestroy(graph));
            if (step % 2 == 1) {
                Steps.cut();
            }
            bytes.putInt(0, step);
            run(exec, stream);
            show("step " + step, own.getInt(0) + " " + digest(a, Nodes.COUNT) + " " + digest(b, Nodes.COUNT));
        }
    }

    /** JCuda 12.6 has no update. */
    private static CUgraphExec update(CUgraphExec exec, CUgraph graph) {
        try {
            ok(cuGraphExecUpdate(exec, graph, new CUgraphNode(), new int[1]));
            return exec;
        } catch (UnsupportedOperationException e) {
            ok(cuGraphExecDestroy(exec));
            return instantiate(graph);
        }
    }
}
