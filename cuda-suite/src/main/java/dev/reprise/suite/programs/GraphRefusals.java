package dev.reprise.suite.programs;

import static dev.reprise.suite.programs.Cuda.download;
import static dev.reprise.suite.programs.Cuda.ok;
import static dev.reprise.suite.programs.Cuda.show;
import static dev.reprise.suite.programs.Nodes.begin;
import static dev.reprise.suite.programs.Nodes.copy;
import static dev.reprise.suite.programs.Nodes.end;
import static dev.reprise.suite.programs.Nodes.graph;
import static dev.reprise.suite.programs.Nodes.instantiate;
import static dev.reprise.suite.programs.Nodes.kernel;
import static dev.reprise.suite.programs.Nodes.run;
import static dev.reprise.suite.programs.Nodes.stream;
import static jcuda.driver.JCudaDriver.cuGraphAddMemcpyNode;
import static jcuda.driver.JCudaDriver.cuGraphDestroy;
import static jcuda.driver.JCudaDriver.cuGraphExecDestroy;
import static jcuda.driver.JCudaDriver.cuGraphMemcpyNodeSetParams;
import static jcuda.driver.JCudaDriver.cuMemFree;
import static jcuda.driver.JCudaDriver.cuMemcpyDtoHAsync;
import static jcuda.driver.JCudaDriver.cuModuleUnload;
import static jcuda.driver.JCudaDriver.cuStreamWriteValue32;

import dev.reprise.suite.Steps;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import jcuda.Pointer;
import jcuda.driver.CUcontext;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUgraph;
import jcuda.driver.CUgraphExec;
import jcuda.driver.CUgraphNode;
import jcuda.driver.CUmodule;
import jcuda.driver.CUstream;

/** A graph that cannot be rebuilt is refused for as long as it, or an executable graph made from it, lives. */
public final class GraphRefusals {
    private GraphRefusals() {}

    public static void main(String[] args) throws Exception {
        CUcontext context = Cuda.context();
        CUstream stream = stream();
        CUdeviceptr values = Nodes.values();

        ByteBuffer pageable = ByteBuffer.allocateDirect(Nodes.BYTES).order(ByteOrder.nativeOrder());
        begin(stream);
        ok(cuMemcpyDtoHAsync(Pointer.to(pageable), values, Nodes.BYTES, stream));
        CUgraph graph = end(stream);
        CUgraphExec exec = instantiate(graph);
        ok(cuGraphDestroy(graph));
        Steps.refused("pageable host memory");
        run(exec, stream);
        show("copied", pageable.getInt(Nodes.BYTES - Integer.BYTES));
        ok(cuGraphExecDestroy(exec));

        graph = graph();
        CUdeviceptr freed = Nodes.values();
        CUgraphNode node = new CUgraphNode();
        ok(cuGraphAddMemcpyNode(node, graph, null, 0, copy(values, freed, 16), context));
        ok(cuMemFree(freed));
        Steps.refused("memory that has been freed");
        ok(cuGraphMemcpyNodeSetParams(node, copy(values, values.withByteOffset(32), 16)));

        CUmodule module = Cuda.module("common.ptx");
        CUgraph stale = graph();
        Nodes.add(stale, kernel(Cuda.function(module, "stir"), values, 1));
        ok(cuModuleUnload(module));
        Steps.refused("module, event or array has been destroyed");
        ok(cuGraphDestroy(stale));

        begin(stream);
        ok(cuStreamWriteValue32(stream, values, 1, 0));
        CUgraph writing = end(stream);
        Steps.refused("a captured cuStreamWaitValue or cuStreamWriteValue");
        ok(cuGraphDestroy(writing));

        Steps.cut();
        run(instantiate(graph), stream);
        show("values", Arrays.toString(download(values, 6)));
    }
}
