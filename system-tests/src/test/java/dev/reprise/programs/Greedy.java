package dev.reprise.programs;

import static jcuda.driver.JCudaDriver.cuArrayCreate;
import static jcuda.driver.JCudaDriver.cuArrayDestroy;
import static jcuda.driver.JCudaDriver.cuCtxCreate;
import static jcuda.driver.JCudaDriver.cuCtxDestroy;
import static jcuda.driver.JCudaDriver.cuDeviceGet;
import static jcuda.driver.JCudaDriver.cuGraphDestroy;
import static jcuda.driver.JCudaDriver.cuInit;
import static jcuda.driver.JCudaDriver.cuMemAlloc;
import static jcuda.driver.JCudaDriver.cuMemFree;
import static jcuda.driver.JCudaDriver.cuMemGetInfo;
import static jcuda.driver.JCudaDriver.cuMemcpyDtoH;
import static jcuda.driver.JCudaDriver.cuMemcpyHtoD;
import static jcuda.driver.JCudaDriver.cuMemsetD32Async;
import static jcuda.driver.JCudaDriver.cuStreamBeginCapture;
import static jcuda.driver.JCudaDriver.cuStreamCreate;
import static jcuda.driver.JCudaDriver.cuStreamEndCapture;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import jcuda.Pointer;
import jcuda.driver.CUDA_ARRAY_DESCRIPTOR;
import jcuda.driver.CUarray;
import jcuda.driver.CUarray_format;
import jcuda.driver.CUcontext;
import jcuda.driver.CUdevice;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUgraph;
import jcuda.driver.CUstream;
import jcuda.driver.JCudaDriver;
import jcuda.runtime.JCuda;

/** Until told to go on, does over and over what a checkpoint that is being stored could get in the way of. */
public final class Greedy {
    private static final int MIB = 1 << 20;
    private static final int BYTES = 32 * MIB;
    private static final int ARRAY_ROW = 16384;

    private final CUcontext context = new CUcontext();
    private final CUdeviceptr data = new CUdeviceptr();
    private final CUstream stream = new CUstream();
    private final long free;

    private Greedy(CUdevice device, Random random) {
        cuCtxCreate(context, 0, device);
        cuMemAlloc(data, BYTES);
        cuMemcpyHtoD(data, Pointer.to(random.longs(BYTES / Long.BYTES).toArray()), BYTES);
        cuStreamCreate(stream, 0);
        JCuda.cudaFree(new Pointer());
        free = free();
    }

    public static void main(String[] args) throws InterruptedException {
        JCudaDriver.setExceptionsEnabled(true);
        JCuda.setExceptionsEnabled(true);
        cuInit(0);
        CUdevice device = new CUdevice();
        cuDeviceGet(device, 0);
        for (int seed = 0; !Files.exists(Path.of("go")); seed++) {
            Random random = new Random(seed);
            Greedy greedy = new Greedy(device, random);
            for (int i = 0; i < 8; i++) {
                Thread.sleep(random.nextInt(40));
                greedy.act(i % 4);
            }
            greedy.check(seed);
            Thread.sleep(random.nextInt(40));
            cuCtxDestroy(greedy.context);
        }
        System.out.println("exact");
    }

    private static long free() {
        long[] free = new long[1];
        cuMemGetInfo(free, new long[1]);
        return free[0];
    }

    private void act(int kind) {
        // A little goes to the driver's own needs.
        long nearlyAll = free - 12 * MIB;
        if (free() < nearlyAll) {
            throw new AssertionError("Only " + free() + " bytes are free, of " + free);
        }
        switch (kind) {
            case 0 -> {
                CUdeviceptr all = new CUdeviceptr();
                cuMemAlloc(all, nearlyAll);
                cuMemFree(all);
            }
            case 1 -> {
                Pointer all = new Pointer();
                JCuda.cudaMalloc(all, nearlyAll);
                JCuda.cudaGetLastError();
                JCuda.cudaFree(all);
            }
            case 2 -> fillWithArray(nearlyAll);
            default -> capture();
        }
    }

    /** The driver allocates an array itself. It gets the last of the memory. */
    private static void fillWithArray(long bytes) {
        CUdeviceptr most = new CUdeviceptr();
        cuMemAlloc(most, bytes - BYTES);
        CUDA_ARRAY_DESCRIPTOR shape = new CUDA_ARRAY_DESCRIPTOR();
        shape.Format = CUarray_format.CU_AD_FORMAT_UNSIGNED_INT8;
        shape.NumChannels = 1;
        shape.Width = ARRAY_ROW;
        shape.Height = BYTES / ARRAY_ROW;
        CUarray array = new CUarray();
        cuArrayCreate(array, shape);
        cuArrayDestroy(array);
        cuMemFree(most);
    }

    /** In the global mode, which another thread's calls can invalidate. */
    private void capture() {
        CUgraph graph = new CUgraph();
        cuStreamBeginCapture(stream, 0);
        for (int i = 0; i < 200; i++) {
            cuMemsetD32Async(data, i, 1, stream);
        }
        cuStreamEndCapture(stream, graph);
        cuGraphDestroy(graph);
    }

    private void check(int seed) {
        long[] words = new long[BYTES / Long.BYTES];
        cuMemcpyDtoH(Pointer.to(words), data, BYTES);
        if (!Arrays.equals(words, new Random(seed).longs(words.length).toArray())) {
            throw new AssertionError("The device's memory has changed");
        }
    }
}
