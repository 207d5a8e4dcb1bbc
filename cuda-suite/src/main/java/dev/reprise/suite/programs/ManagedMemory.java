package dev.reprise.suite.programs;

import static dev.reprise.suite.programs.Cuda.address;
import static dev.reprise.suite.programs.Cuda.digest;
import static dev.reprise.suite.programs.Cuda.launch;
import static dev.reprise.suite.programs.Cuda.ok;
import static dev.reprise.suite.programs.Cuda.show;
import static jcuda.driver.JCudaDriver.cuCtxDestroy;
import static jcuda.driver.JCudaDriver.cuCtxSynchronize;
import static jcuda.driver.JCudaDriver.cuMemAdvise;
import static jcuda.driver.JCudaDriver.cuMemAllocManaged;
import static jcuda.driver.JCudaDriver.cuMemFree;
import static jcuda.driver.JCudaDriver.cuMemRangeGetAttribute;
import static jcuda.driver.JCudaDriver.cuMemsetD32;
import static jcuda.runtime.JCuda.cudaFree;
import static jcuda.runtime.JCuda.cudaMallocManaged;
import static jcuda.runtime.JCuda.cudaMemAdvise;
import static jcuda.runtime.JCuda.cudaMemPrefetchAsync;
import static jcuda.runtime.JCuda.cudaStreamAttachMemAsync;
import static jcuda.runtime.JCuda.cudaStreamSynchronize;

import dev.reprise.suite.Steps;
import java.nio.IntBuffer;
import jcuda.Pointer;
import jcuda.driver.CUcontext;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUfunction;
import jcuda.driver.CUmemAttach_flags;
import jcuda.driver.CUmem_advise;
import jcuda.driver.CUmem_range_attribute;
import jcuda.runtime.JCuda;

/** Managed memory keeps its address and its advice, wherever its pages are. */
public final class ManagedMemory {
    private static final int COUNT = 64;
    private static final int LARGE = 33 << 20;

    private ManagedMemory() {}

    public static void main(String[] args) throws Exception {
        Pointer freed = new Pointer();
        ok(cudaMallocManaged(freed, 1000, JCuda.cudaMemAttachHost));
        Pointer small = new Pointer();
        ok(cudaMallocManaged(small, COUNT * 4, JCuda.cudaMemAttachHost));
        ok(cudaStreamAttachMemAsync(null, small, 0, JCuda.cudaMemAttachGlobal));
        ok(cudaStreamSynchronize(null));
        IntBuffer values = small.getByteBuffer().asIntBuffer();
        for (int i = 0; i < COUNT; i++) {
            values.put(i, i * i);
        }
        CUdeviceptr large = new CUdeviceptr();
        ok(cuMemAllocManaged(large, LARGE, CUmemAttach_flags.CU_MEM_ATTACH_GLOBAL));
        CUdeviceptr tail = large.withByteOffset(LARGE - COUNT * 4);
        ok(cuMemsetD32(tail, 9, COUNT));
        ok(cuMemAdvise(large, 2 << 20, CUmem_advise.CU_MEM_ADVISE_SET_READ_MOSTLY, Cuda.device(0)));
        ok(cudaMemAdvise(large, 1 << 20, CUmem_advise.CU_MEM_ADVISE_UNSET_READ_MOSTLY, 0));
        ok(cudaMemPrefetchAsync(tail, COUNT * 4, 0, null));
        ok(cudaFree(freed));
        CUfunction stir = Cuda.stir();
        launch(stir, COUNT, null, tail, 1);
        Steps.cut();

        launch(stir, COUNT, null, small, 2);
        launch(stir, COUNT, null, address(tail), 3);
        ok(cuCtxSynchronize());
        show("written by kernels", values.hashCode() + " " + digest(tail, COUNT));
        show("read mostly", readMostly(large) + " " + readMostly(large.withByteOffset(1 << 20)));
        ok(cuMemFree(large));

        CUcontext other = Cuda.context();
        ok(cuMemAllocManaged(new CUdeviceptr(), 100, CUmemAttach_flags.CU_MEM_ATTACH_GLOBAL));
        ok(cuCtxDestroy(other));
        Cuda.context();
        CUdeviceptr later = new CUdeviceptr();
        ok(cuMemAllocManaged(later, COUNT * 4, CUmemAttach_flags.CU_MEM_ATTACH_HOST));
        later.getByteBuffer().asIntBuffer().put(values.duplicate());
        Steps.cut();

        show("in another context", digest(later, COUNT) + ", freed " + cudaFree(later) + " " + cudaFree(small));
    }

    private static int readMostly(CUdeviceptr memory) {
        int[] result = {-1};
        ok(cuMemRangeGetAttribute(
                Pointer.to(result), 4, CUmem_range_attribute.CU_MEM_RANGE_ATTRIBUTE_READ_MOSTLY, memory, 1 << 20));
        return result[0];
    }
}
