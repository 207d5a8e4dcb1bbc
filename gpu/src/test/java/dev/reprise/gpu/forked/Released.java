package dev.reprise.gpu.forked;

import static jcuda.driver.JCudaDriver.*;

import jcuda.driver.*;

/** A primary context that has been released, but is still the thread's. */
public final class Released extends Scenario {
    final CUcontext context = new CUcontext();

    @Override
    void before() {
        cuDevicePrimaryCtxRetain(context, device());
        cuCtxSetCurrent(context);
        cuDevicePrimaryCtxRelease(device());
        cuDevicePrimaryCtxSetFlags(device(), CUctx_flags.CU_CTX_SCHED_SPIN);
    }

    @Override
    void after() {
        show("while released", outcome(() -> cuMemAlloc(new CUdeviceptr(), 8)));
        CUcontext again = new CUcontext();
        cuDevicePrimaryCtxRetain(again, device());
        show("same handle", again.equals(context));
        show("retained", outcome(() -> cuMemAlloc(new CUdeviceptr(), 8)));
        int[] flags = new int[1];
        cuCtxGetFlags(flags);
        show("flags", flags[0] & CUctx_flags.CU_CTX_SCHED_MASK);
    }
}
