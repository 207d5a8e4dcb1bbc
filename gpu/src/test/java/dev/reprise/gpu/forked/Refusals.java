package dev.reprise.gpu.forked;

import static jcuda.driver.JCudaDriver.*;

import jcuda.Pointer;
import jcuda.driver.*;

/** Calls that cannot be saved, first made after the checkpoint. Prints the obstacles as they come and go. */
public final class Refusals extends Scenario {
    final CUstream stream = new CUstream();

    @Override
    void before() {
        cuCtxCreate(new CUcontext(), 0, device());
        cuStreamCreate(stream, 0);
    }

    @Override
    void after() throws Exception {
        Pointer pinned = new Pointer();
        cuMemAllocHost(pinned, 64);
        show("pinned", Harness.GPU.obstacles());
        cuMemFreeHost(pinned);
        show("freed", Harness.GPU.obstacles());

        CUmodule module = new CUmodule();
        cuModuleLoadData(module, ".version 7.0\n.target sm_75\n.address_size 64\n.global .u32 steps;\n");
        show("loaded", Harness.GPU.obstacles());
        cuModuleGetGlobal(new CUdeviceptr(), new long[1], module, "steps");
        show("looked up", Harness.GPU.obstacles());
        cuModuleUnload(module);
        show("unloaded", Harness.GPU.obstacles());

        cuStreamAddCallback(stream, (given, status, data) -> show("callback's stream", given.equals(stream)), null, 0);
        cuStreamSynchronize(stream);
        show("called back", Harness.GPU.obstacles());
    }
}
