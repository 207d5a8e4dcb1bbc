package dev.reprise.suite.programs;

import static dev.reprise.suite.programs.Cuda.digest;
import static dev.reprise.suite.programs.Cuda.ok;
import static dev.reprise.suite.programs.Cuda.show;
import static jcuda.driver.JCudaDriver.cuCtxPopCurrent;
import static jcuda.driver.JCudaDriver.cuMemcpyHtoD;
import static jcuda.driver.JCudaDriver.cuModuleUnload;
import static jcuda.runtime.JCuda.cudaDeviceSetLimit;

import dev.reprise.suite.Steps;
import jcuda.Pointer;
import jcuda.driver.CUcontext;
import jcuda.driver.CUdeviceptr;
import jcuda.runtime.cudaLimit;

/** Variables keep their contents and addresses, whether the host has looked them up or not. */
public final class ModuleVariables {
    private ModuleVariables() {}

    public static void main(String[] args) throws Exception {
        ok(cudaDeviceSetLimit(cudaLimit.cudaLimitStackSize, 4096));
        ok(cudaDeviceSetLimit(cudaLimit.cudaLimitPrintfFifoSize, 16 << 20));
        Tally first = new Tally(Cuda.module("variables.ptx"));
        Tally second = new Tally(Cuda.module("variables.ptx"));
        CUdeviceptr weights = Tally.variable(second.module, "weights");
        ok(cuMemcpyHtoD(weights, Pointer.to(new int[] {9, 8, 7, 6, 5, 4, 3, 2}), 32));
        show("two copies", first.next() + " " + second.next());
        Steps.cut();

        ok(cuMemcpyHtoD(weights, Pointer.to(new int[] {100, 200}), 8));
        show("two copies", first.next() + " " + second.next());
        show("the same address", weights.equals(Tally.variable(second.module, "weights")));
        ok(cuModuleUnload(first.module));
        Cuda.context();
        Tally third = new Tally(Cuda.module("variables.ptx"));
        show("in another context", third.next());
        Steps.cut();

        show("in another context", third.next());
        ok(cuCtxPopCurrent(new CUcontext()));
        show("behind an unloaded module", second.next() + " " + digest(weights, 8));
    }
}
