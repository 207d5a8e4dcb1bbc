package dev.reprise.suite.programs;

import static dev.reprise.suite.programs.Cuda.digest;
import static dev.reprise.suite.programs.Cuda.function;
import static dev.reprise.suite.programs.Cuda.launch;
import static dev.reprise.suite.programs.Cuda.ok;
import static jcuda.driver.JCudaDriver.cuModuleGetGlobal;

import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUmodule;

/** A module of {@code variables.cu} in the current context, with the addresses of its variables in device memory. */
final class Tally {
    final CUmodule module;
    private final CUdeviceptr places = Cuda.counting(4);
    private final CUdeviceptr result = Cuda.counting(1);

    Tally(CUmodule module) {
        this.module = module;
        launch(function(module, "point"), 1, null, places);
    }

    /** Depends on every variable, and on those addresses. */
    String next() {
        for (int i = 0; i < 5; i++) {
            launch(function(module, "tally"), 1, null, places, result);
        }
        return digest(result, 1);
    }

    static CUdeviceptr variable(CUmodule module, String name) {
        CUdeviceptr variable = new CUdeviceptr();
        ok(cuModuleGetGlobal(variable, null, module, name));
        return variable;
    }
}
