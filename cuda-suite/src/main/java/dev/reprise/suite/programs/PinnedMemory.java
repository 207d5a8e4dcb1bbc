package dev.reprise.suite.programs;

import static dev.reprise.suite.programs.Cuda.address;
import static dev.reprise.suite.programs.Cuda.digest;
import static dev.reprise.suite.programs.Cuda.launch;
import static dev.reprise.suite.programs.Cuda.ok;
import static dev.reprise.suite.programs.Cuda.show;
import static jcuda.driver.JCudaDriver.cuCtxDestroy;
import static jcuda.driver.JCudaDriver.cuCtxSynchronize;
import static jcuda.driver.JCudaDriver.cuMemAllocHost;
import static jcuda.driver.JCudaDriver.cuMemFreeHost;
import static jcuda.driver.JCudaDriver.cuMemHostAlloc;
import static jcuda.driver.JCudaDriver.cuMemHostGetFlags;
import static jcuda.driver.JCudaDriver.cuMemcpyHtoDAsync;
import static jcuda.runtime.JCuda.cudaFreeHost;
import static jcuda.runtime.JCuda.cudaHostAlloc;
import static jcuda.runtime.JCuda.cudaHostGetDevicePointer;
import static jcuda.runtime.JCuda.cudaMallocHost;

import dev.reprise.suite.Steps;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import jcuda.Pointer;
import jcuda.driver.CUcontext;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUfunction;
import jcuda.driver.JCudaDriver;
import jcuda.runtime.JCuda;

/** Pinned memory keeps its address, which buffers, their views, device pointers and plain numbers all hold. */
public final class PinnedMemory {
    private static final int COUNT = 64;
    private static final int LARGE = 3 << 20;

    private PinnedMemory() {}

    public static void main(String[] args) throws Exception {
        Pointer mapped = new Pointer();
        ok(cudaHostAlloc(mapped, COUNT * 4, JCuda.cudaHostAllocMapped | JCuda.cudaHostAllocPortable));
        Pointer onDevice = new Pointer();
        ok(cudaHostGetDevicePointer(onDevice, mapped, 0));
        IntBuffer values = mapped.getByteBuffer().asIntBuffer();
        Pointer freed = new Pointer();
        ok(cuMemAllocHost(freed, 100));
        Pointer large = new Pointer();
        ok(cudaMallocHost(large, LARGE));
        ByteBuffer tail = large.getByteBuffer(LARGE - COUNT * 4, COUNT * 4);
        ByteBuffer readOnly = tail.asReadOnlyBuffer().position(8);
        long tailAddress = address(large) + LARGE - COUNT * 4;
        for (int i = 0; i < COUNT; i++) {
            values.put(i, i * i);
            tail.putInt(i * 4, -i);
        }
        ok(cuMemFreeHost(freed));
        CUfunction stir = Cuda.stir();
        launch(stir, COUNT, null, onDevice, 1);
        Steps.cut();

        launch(stir, COUNT, null, onDevice, 2);
        launch(stir, COUNT, null, tailAddress, 3);
        ok(cuCtxSynchronize());
        show("written by kernels", values.hashCode() + " " + tail.hashCode() + " " + readOnly.hashCode());
        CUdeviceptr copy = Cuda.counting(COUNT);
        ok(cuMemcpyHtoDAsync(copy, Pointer.to(tail), COUNT * 4, null));
        ok(cudaFreeHost(large));
        show(
                "copied before the free",
                digest(copy, COUNT) + ", " + freed.getByteBuffer().capacity());

        CUcontext other = Cuda.context();
        ok(cuMemHostAlloc(new Pointer(), 100, 0));
        ok(cuCtxDestroy(other));
        other = Cuda.context();
        Pointer later = new Pointer();
        ok(cuMemHostAlloc(later, COUNT * 4, JCudaDriver.CU_MEMHOSTALLOC_WRITECOMBINED));
        later.getByteBuffer().asIntBuffer().put(values.duplicate());
        Steps.cut();

        launch(Cuda.stir(), COUNT, null, later, 4);
        ok(cuCtxSynchronize());
        int[] flags = new int[2];
        ok(cuMemHostGetFlags(flags, later));
        show("in another context", later.getByteBuffer().hashCode() + ", flags " + flags[0]);
        ok(cuCtxDestroy(other));
        ok(cuMemHostGetFlags(flags, mapped));
        show("in the first", values.hashCode() + ", flags " + flags[0] + ", freed " + cudaFreeHost(mapped));
    }
}
