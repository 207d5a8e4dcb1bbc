package dev.reprise.gpu.forked;

import static jcuda.driver.JCudaDriver.*;

import jcuda.Pointer;
import jcuda.driver.*;

/** Valid and invalid uses of device memory, which the arena must answer as the driver does. */
public final class Memory extends Scenario {
    final CUcontext context = new CUcontext();
    final CUdeviceptr first = new CUdeviceptr();
    final CUdeviceptr second = new CUdeviceptr();
    final CUdeviceptr pitched = new CUdeviceptr();

    @Override
    void before() {
        cuCtxCreate(context, 0, device());
        cuMemAlloc(first, 1000);
        cuMemAlloc(second, 1000);
        cuMemAllocPitch(pitched, new long[1], 700, 3, 4);
    }

    @Override
    void after() {
        CUdeviceptr result = new CUdeviceptr();
        long[] size = new long[1];
        cuMemGetAddressRange(result, size, second.withByteOffset(999));
        show("range", result.equals(second) + " " + size[0]);
        cuMemGetAddressRange(null, size, pitched);
        show("pitched", size[0]);
        CUcontext owner = new CUcontext();
        cuPointerGetAttribute(Pointer.to(owner), CUpointer_attribute.CU_POINTER_ATTRIBUTE_CONTEXT, second);
        show("owner", owner.equals(context));
        cuPointerGetAttribute(Pointer.to(size), CUpointer_attribute.CU_POINTER_ATTRIBUTE_RANGE_SIZE, second);
        show("size", size[0]);

        show("nothing", outcome(() -> cuMemAlloc(result, 0)));
        show("too much", outcome(() -> cuMemAlloc(result, 1L << 39)));
        show("far too much", outcome(() -> cuMemAlloc(result, 1L << 50)));
        show("odd element", outcome(() -> cuMemAllocPitch(result, size, 8, 8, 3)));
        show("free null", outcome(() -> cuMemFree(new CUdeviceptr())));
        show("free inside", outcome(() -> cuMemFree(second.withByteOffset(512))));
        show("free", outcome(() -> cuMemFree(second)));
        show("free again", outcome(() -> cuMemFree(second)));
        show("range of freed", outcome(() -> cuMemGetAddressRange(result, size, second)));

        cuCtxPopCurrent(owner);
        show("no context", outcome(() -> cuMemAlloc(result, 8)));
        show("free with no context", outcome(() -> cuMemFree(first)));
        cuCtxDestroy(context);
        cuCtxCreate(context, 0, device());
        show("freed with its context", outcome(() -> cuMemFree(pitched)));
    }
}
