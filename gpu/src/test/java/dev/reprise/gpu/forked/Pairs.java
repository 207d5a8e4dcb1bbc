package dev.reprise.gpu.forked;

import static jcuda.driver.JCudaDriver.*;

import jcuda.driver.*;

/** Allocates and frees as often as the property {@code pairs} says. */
public final class Pairs extends Scenario {
    @Override
    void before() {
        cuCtxCreate(new CUcontext(), 0, device());
        CUdeviceptr memory = new CUdeviceptr();
        cuMemAlloc(memory, 64);
        for (int left = Integer.getInteger("pairs"); left > 0; left--) {
            cuMemAlloc(memory, 1 + left % 100_000);
            cuMemFree(memory);
        }
    }

    @Override
    void after() {}
}
