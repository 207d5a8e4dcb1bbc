package dev.reprise.suite.programs;

import static dev.reprise.suite.programs.Cuda.function;
import static dev.reprise.suite.programs.Cuda.launch;
import static dev.reprise.suite.programs.Cuda.ok;
import static dev.reprise.suite.programs.Cuda.show;
import static jcuda.driver.JCudaDriver.cuCtxSynchronize;
import static jcuda.driver.JCudaDriver.cuModuleUnload;

import dev.reprise.suite.Steps;
import java.util.Arrays;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUmodule;

/** A kernel's own heap and pointers to functions cannot be saved, for as long as their module is loaded. */
public final class ModuleRefusals {
    private ModuleRefusals() {}

    public static void main(String[] args) throws Exception {
        Cuda.context();
        CUmodule heap = Cuda.module("heap.ptx");
        Steps.refused("malloc");
        ok(cuModuleUnload(heap));

        CUmodule indirect = Cuda.module("indirect.ptx");
        Steps.refused("function pointers");
        CUdeviceptr values = Cuda.counting(2);
        launch(function(indirect, "apply"), 1, null, values.withByteOffset(4));
        ok(cuCtxSynchronize());
        ok(cuModuleUnload(indirect));
        Steps.cut();

        show("called through a pointer", Arrays.toString(Cuda.download(values, 2)));
    }
}
