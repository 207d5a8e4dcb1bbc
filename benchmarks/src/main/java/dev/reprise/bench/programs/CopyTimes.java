package dev.reprise.bench.programs;

import static jcuda.driver.JCudaDriver.cuCtxSynchronize;
import static jcuda.driver.JCudaDriver.cuMemAlloc;
import static jcuda.driver.JCudaDriver.cuMemAllocHost;
import static jcuda.driver.JCudaDriver.cuMemcpyDtoDAsync;
import static jcuda.driver.JCudaDriver.cuMemcpyDtoHAsync;
import static jcuda.driver.JCudaDriver.cuMemcpyHtoDAsync;

import java.util.Arrays;
import java.util.function.LongConsumer;
import jcuda.Pointer;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUstream;

/** For each number of bytes, prints the nanoseconds to copy them within the device, to pinned memory, and back. */
public final class CopyTimes {
    /** Far more than a GPU's cache holds. Larger sizes go through it several times. */
    private static final long LARGEST_BUFFER = 1 << 30;

    private CopyTimes() {}

    public static void main(String[] args) {
        long[] sizes = Arrays.stream(args).mapToLong(Long::parseLong).toArray();
        long buffer = Math.min(LARGEST_BUFFER, Arrays.stream(sizes).max().orElseThrow());
        Contexts.create();
        CUstream stream = new CUstream();
        CUdeviceptr device = new CUdeviceptr();
        CUdeviceptr spare = new CUdeviceptr();
        Pointer host = new Pointer();
        cuMemAlloc(device, buffer);
        cuMemAlloc(spare, buffer);
        cuMemAllocHost(host, buffer);
        for (long size : sizes) {
            System.out.println(nanos(size, buffer, bytes -> cuMemcpyDtoDAsync(spare, device, bytes, stream))
                    + " " + nanos(size, buffer, bytes -> cuMemcpyDtoHAsync(host, device, bytes, stream))
                    + " " + nanos(size, buffer, bytes -> cuMemcpyHtoDAsync(device, host, bytes, stream)));
        }
    }

    private static long nanos(long size, long buffer, LongConsumer copy) {
        // The first call is slow.
        copy.accept(Math.min(size, buffer));
        cuCtxSynchronize();
        long start = System.nanoTime();
        for (long done = 0; done < size; done += buffer) {
            copy.accept(Math.min(size - done, buffer));
        }
        cuCtxSynchronize();
        return System.nanoTime() - start;
    }
}
