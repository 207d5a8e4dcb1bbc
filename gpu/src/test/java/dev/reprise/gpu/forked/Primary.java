package dev.reprise.gpu.forked;

import static jcuda.driver.JCudaDriver.*;

import jcuda.driver.*;

/** A primary context that has been reset once and is retained three times. */
public final class Primary extends Scenario {
    final CUcontext context = new CUcontext();
    final CUdeviceptr value = new CUdeviceptr();

    @Override
    void before() {
        cuDevicePrimaryCtxRetain(context, device());
        cuCtxSetCurrent(context);
        cuMemAlloc(value, 5 << 20);
        cuStreamCreate(new CUstream(), 0);
        cuDevicePrimaryCtxReset(device());
        cuDevicePrimaryCtxSetFlags(device(), CUctx_flags.CU_CTX_SCHED_YIELD);
        cuDevicePrimaryCtxRetain(context, device());
        cuDevicePrimaryCtxRetain(context, device());
        cuMemAlloc(value, 4);
        cuMemsetD32(value, 5, 1);
    }

    @Override
    void after() {
        show("current", current().equals(context));
        show("value", read(value));
        int[] flags = new int[1];
        int[] active = new int[1];
        for (int i = 0; i < 3; i++) {
            cuDevicePrimaryCtxGetState(device(), flags, active);
            show("flags and state", (flags[0] & CUctx_flags.CU_CTX_SCHED_MASK) + " " + active[0]);
            cuDevicePrimaryCtxRelease(device());
        }
        cuDevicePrimaryCtxGetState(device(), flags, active);
        show("flags and state", (flags[0] & CUctx_flags.CU_CTX_SCHED_MASK) + " " + active[0]);
        CUcontext again = new CUcontext();
        cuDevicePrimaryCtxRetain(again, device());
        show("same handle", again.equals(context));
        show("freed", outcome(() -> cuMemFree(value)));
    }
}
