package dev.reprise.suite.programs;

import static dev.reprise.suite.programs.Cuda.download;
import static dev.reprise.suite.programs.Cuda.ok;
import static dev.reprise.suite.programs.Cuda.show;
import static dev.reprise.suite.programs.Nodes.begin;
import static dev.reprise.suite.programs.Nodes.end;
import static dev.reprise.suite.programs.Nodes.instantiate;
import static dev.reprise.suite.programs.Nodes.run;
import static dev.reprise.suite.programs.Nodes.stream;
import static jcuda.driver.JCudaDriver.cuGraphDestroy;
import static jcuda.driver.JCudaDriver.cuGraphExecDestroy;
import static jcuda.runtime.JCuda.cudaFree;

import dev.reprise.suite.Needs;
import dev.reprise.suite.Steps;
import java.util.Arrays;
import jcuda.Pointer;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUgraph;
import jcuda.driver.CUgraphExec;
import jcuda.driver.CUstream;
import jcuda.jcublas.JCublas2;
import jcuda.jcublas.cublasHandle;
import jcuda.runtime.cudaStream_t;

/** A graph with a library's own kernel works, and is refused while it lives. */
@Needs(gpu = true, ownJcuda = true)
public final class CapturedBlas {
    private CapturedBlas() {}

    public static void main(String[] args) throws Exception {
        ok(cudaFree(new Pointer()));
        CUstream stream = stream();
        CUdeviceptr from = Nodes.values();
        CUdeviceptr to = Nodes.values();
        cublasHandle blas = new cublasHandle();
        ok(JCublas2.cublasCreate(blas));
        ok(JCublas2.cublasSetStream(blas, new cudaStream_t(stream)));
        begin(stream);
        ok(JCublas2.cublasScopy(blas, Nodes.COUNT / 2, from, 2, to, 1));
        CUgraph graph = end(stream);
        CUgraphExec exec = instantiate(graph);
        ok(cuGraphDestroy(graph));
        Steps.refused("such as a library's own");
        run(exec, stream);
        ok(cuGraphExecDestroy(exec));
        Steps.cut();
        show("copied", Arrays.toString(download(to, 4)));
    }
}
