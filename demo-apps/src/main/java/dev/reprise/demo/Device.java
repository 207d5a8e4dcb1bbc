package dev.reprise.demo;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static jcuda.driver.JCudaDriver.cuCtxCreate;
import static jcuda.driver.JCudaDriver.cuCtxDestroy;
import static jcuda.driver.JCudaDriver.cuCtxSetCurrent;
import static jcuda.driver.JCudaDriver.cuDeviceGet;
import static jcuda.driver.JCudaDriver.cuInit;
import static jcuda.driver.JCudaDriver.cuLaunchKernel;
import static jcuda.driver.JCudaDriver.cuMemAlloc;
import static jcuda.driver.JCudaDriver.cuMemcpyDtoH;
import static jcuda.driver.JCudaDriver.cuMemsetD32;
import static jcuda.driver.JCudaDriver.cuModuleGetFunction;
import static jcuda.driver.JCudaDriver.cuModuleLoadData;
import static jcuda.driver.JCudaDriver.setExceptionsEnabled;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import jcuda.CudaException;
import jcuda.Pointer;
import jcuda.Sizeof;
import jcuda.driver.CUcontext;
import jcuda.driver.CUdevice;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUfunction;
import jcuda.driver.CUmodule;
import jcuda.driver.CUstream;
import org.jspecify.annotations.Nullable;

/** The first GPU, with one module of kernels and the arrays they work on. */
final class Device implements AutoCloseable {
    private static final int THREADS_PER_BLOCK = 256;
    /** Enough to fill any GPU. Beyond it, each thread takes several items. */
    private static final int MOST_BLOCKS = 8192;

    /** Each thread of a checksum ends with an atomic add to one word, which takes far longer than a load. */
    private static final int WORDS_PER_SUM = 64;

    private record Array(CUdeviceptr start, long words) {}

    private final CUcontext context = new CUcontext();
    private final CUmodule module = new CUmodule();
    private final CUdeviceptr result = new CUdeviceptr();
    private final List<Array> arrays = new ArrayList<>();

    Device(String ptxResource) {
        setExceptionsEnabled(true);
        cuInit(0);
        CUdevice device = new CUdevice();
        cuDeviceGet(device, 0);
        cuCtxCreate(context, 0, device);
        cuModuleLoadData(module, read(ptxResource));
        cuMemAlloc(result, Sizeof.LONG);
    }

    /** A kernel argument of type {@code u64}. */
    static Pointer u64(long value) {
        return Pointer.to(new long[] {value});
    }

    CUfunction kernel(String name) {
        CUfunction kernel = new CUfunction();
        cuModuleGetFunction(kernel, module, name);
        return kernel;
    }

    /** Allocates an array of 32-bit words, which lasts until the device is closed. */
    CUdeviceptr allocate(long words) {
        CUdeviceptr start = new CUdeviceptr();
        try {
            cuMemAlloc(start, words * Sizeof.INT);
        } catch (CudaException e) {
            throw new CudaException(e.getMessage() + " while allocating; try a smaller SIZE", e);
        }
        arrays.add(new Array(start, words));
        return start;
    }

    long bytesHeld() {
        return arrays.stream().mapToLong(Array::words).sum() * Sizeof.INT;
    }

    /** Lets another thread than its creator use it. */
    void makeCurrent() {
        cuCtxSetCurrent(context);
    }

    void launch(CUfunction kernel, long items, Pointer... arguments) {
        launch(null, kernel, items, arguments);
    }

    void launch(@Nullable CUstream stream, CUfunction kernel, long items, Pointer... arguments) {
        int blocks = (int) Math.min(MOST_BLOCKS, (items + THREADS_PER_BLOCK - 1) / THREADS_PER_BLOCK);
        cuLaunchKernel(kernel, blocks, 1, 1, THREADS_PER_BLOCK, 1, 1, 0, stream, Pointer.to(arguments), null);
    }

    /** Runs a kernel that takes one more argument, a zeroed {@code u64 *}, and returns what it leaves there. */
    long reduce(CUfunction kernel, long items, Pointer... arguments) {
        Pointer[] withResult = Arrays.copyOf(arguments, arguments.length + 1);
        withResult[arguments.length] = Pointer.to(result);
        cuMemsetD32(result, 0, Sizeof.LONG / Sizeof.INT);
        launch(kernel, items, withResult);
        long[] value = new long[1];
        cuMemcpyDtoH(Pointer.to(value), result, Sizeof.LONG);
        return value[0];
    }

    /** A hash of every array, computed on the device. */
    long checksum() {
        long checksum = 0;
        for (Array array : arrays) {
            checksum = 31 * checksum + checksum(array.start(), array.words());
        }
        return checksum;
    }

    long checksum(CUdeviceptr start, long words) {
        return reduce(kernel("checksum"), words / WORDS_PER_SUM + 1, Pointer.to(start), u64(words));
    }

    @Override
    public void close() {
        cuCtxDestroy(context);
    }

    private static String read(String resource) {
        try (InputStream in = Objects.requireNonNull(Device.class.getResourceAsStream(resource), resource)) {
            return new String(in.readAllBytes(), US_ASCII);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
