package dev.reprise.programs;

import static jcuda.driver.JCudaDriver.cuCtxCreate;
import static jcuda.driver.JCudaDriver.cuCtxGetCurrent;
import static jcuda.driver.JCudaDriver.cuDeviceGet;
import static jcuda.driver.JCudaDriver.cuInit;
import static jcuda.driver.JCudaDriver.cuMemAlloc;
import static jcuda.driver.JCudaDriver.cuMemcpyDtoH;
import static jcuda.driver.JCudaDriver.cuMemsetD32;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import jcuda.Pointer;
import jcuda.Sizeof;
import jcuda.driver.CUcontext;
import jcuda.driver.CUdevice;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.JCudaDriver;

/** Two threads, each in a context of its own, are between JCuda calls while the main thread prints. */
public final class DeviceThreads {
    private static final CyclicBarrier BARRIER = new CyclicBarrier(3);

    private DeviceThreads() {}

    static String work(int value) throws Exception {
        CUdevice device = new CUdevice();
        cuDeviceGet(device, 0);
        CUcontext context = new CUcontext();
        cuCtxCreate(context, 0, device);
        CUdeviceptr memory = new CUdeviceptr();
        cuMemAlloc(memory, Sizeof.INT);
        cuMemsetD32(memory, value, 1);
        BARRIER.await();
        BARRIER.await();
        int[] found = new int[1];
        cuMemcpyDtoH(Pointer.to(found), memory, Sizeof.INT);
        CUcontext current = new CUcontext();
        cuCtxGetCurrent(current);
        return found[0] + " " + current.equals(context);
    }

    public static void main(String[] args) throws Exception {
        JCudaDriver.setExceptionsEnabled(true);
        cuInit(0);
        ExecutorService pool = Executors.newCachedThreadPool();
        List<Future<String>> results = new ArrayList<>();
        List.of(7, 9).forEach(value -> results.add(pool.submit(() -> work(value))));
        BARRIER.await();
        Steps.print("both have a context");
        Steps.print("and again");
        BARRIER.await();
        for (Future<String> result : results) {
            System.out.println(result.get());
        }
        pool.shutdown();
    }
}
