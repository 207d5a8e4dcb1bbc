package dev.reprise.suite.programs;

import static dev.reprise.suite.programs.Cuda.digest;
import static dev.reprise.suite.programs.Cuda.function;
import static dev.reprise.suite.programs.Cuda.launch;
import static dev.reprise.suite.programs.Cuda.ok;
import static dev.reprise.suite.programs.Cuda.show;
import static jcuda.driver.JCudaDriver.cuLinkAddData;
import static jcuda.driver.JCudaDriver.cuLinkComplete;
import static jcuda.driver.JCudaDriver.cuLinkCreate;
import static jcuda.driver.JCudaDriver.cuLinkDestroy;
import static jcuda.driver.JCudaDriver.cuModuleLoadDataEx;
import static jcuda.driver.JCudaDriver.cuModuleUnload;

import dev.reprise.suite.Needs;
import dev.reprise.suite.Steps;
import java.io.IOException;
import java.util.List;
import jcuda.Pointer;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUjitInputType;
import jcuda.driver.CUlinkState;
import jcuda.driver.CUmodule;
import jcuda.driver.JITOptions;

/** The variables of a cubin and of a fatbin, and {@code __managed__} ones. */
@Needs(gpu = true)
public final class CompiledModules {
    private CompiledModules() {}

    public static void main(String[] args) throws Exception {
        Cuda.context();
        Tally cubin = new Tally(linked("variables.ptx"));
        Tally fatbin = new Tally(Cuda.module("variables.fatbin"));
        List<CUmodule> managed = List.of(Cuda.module("managed.ptx"), linked("managed.ptx"));
        CUdeviceptr total = Tally.variable(managed.get(1), "total");
        CUdeviceptr result = Cuda.counting(1);
        for (int round = 0; round < 3; round++) {
            for (CUmodule module : managed) {
                launch(function(module, "accumulate"), 1, null, result);
                show("managed", digest(result, 1) + " " + digest(total, 1));
            }
            show("cubin and fatbin", cubin.next() + " " + fatbin.next());
            if (round < 2) {
                Steps.cut();
            }
        }
        ok(cuModuleUnload(managed.get(0)));
        Steps.refused("__managed__ variable");
        ok(cuModuleUnload(managed.get(1)));
    }

    private static CUmodule linked(String name) throws IOException {
        byte[] ptx = Cuda.image(name);
        CUlinkState linker = new CUlinkState();
        JITOptions none = new JITOptions();
        ok(cuLinkCreate(none, linker));
        ok(cuLinkAddData(linker, CUjitInputType.CU_JIT_INPUT_PTX, Pointer.to(ptx), ptx.length, name, none));
        Pointer cubin = new Pointer();
        ok(cuLinkComplete(linker, cubin, new long[1]));
        CUmodule module = new CUmodule();
        ok(cuModuleLoadDataEx(module, cubin, 0, new int[0], Pointer.to(new int[0])));
        ok(cuLinkDestroy(linker));
        return module;
    }
}
