package dev.reprise.emulator;

import static jcuda.driver.JCudaDriver.cuCtxCreate;
import static jcuda.driver.JCudaDriver.cuCtxDestroy;
import static jcuda.driver.JCudaDriver.cuDeviceGet;
import static jcuda.driver.JCudaDriver.cuEventCreate;
import static jcuda.driver.JCudaDriver.cuInit;
import static jcuda.driver.JCudaDriver.cuLaunchKernel;
import static jcuda.driver.JCudaDriver.cuMemAlloc;
import static jcuda.driver.JCudaDriver.cuMemFree;
import static jcuda.driver.JCudaDriver.cuMemcpyDtoH;
import static jcuda.driver.JCudaDriver.cuMemcpyHtoD;
import static jcuda.driver.JCudaDriver.cuMemsetD8;
import static jcuda.driver.JCudaDriver.cuModuleGetFunction;
import static jcuda.driver.JCudaDriver.cuModuleLoadData;
import static jcuda.driver.JCudaDriver.cuStreamCreate;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import jcuda.Pointer;
import jcuda.driver.CUcontext;
import jcuda.driver.CUdevice;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUevent;
import jcuda.driver.CUfunction;
import jcuda.driver.CUmodule;
import jcuda.driver.CUresult;
import jcuda.driver.CUstream;

/** A context for one test, used through JCuda alone, so that it works on a real GPU too. */
final class Gpu implements AutoCloseable {
    final CUdevice device = new CUdevice();
    final CUcontext context = new CUcontext();

    Gpu() {
        ok(cuInit(0));
        ok(cuDeviceGet(device, 0));
        ok(cuCtxCreate(context, 0, device));
    }

    /** Does without JUnit, which the recorder does not have. */
    static void ok(int result) {
        if (result != CUresult.CUDA_SUCCESS) {
            throw new AssertionError(CUresult.stringFor(result));
        }
    }

    static String resource(String name) {
        try (InputStream in = Gpu.class.getResourceAsStream("/" + name)) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    CUmodule load(String ptx) {
        CUmodule module = new CUmodule();
        ok(cuModuleLoadData(module, ptx));
        return module;
    }

    CUfunction function(CUmodule module, String name) {
        CUfunction function = new CUfunction();
        ok(cuModuleGetFunction(function, module, name));
        return function;
    }

    CUfunction tool(String name) {
        return function(load(resource("kernels/tools.ptx")), name);
    }

    CUdeviceptr allocate(long bytes) {
        CUdeviceptr pointer = new CUdeviceptr();
        ok(cuMemAlloc(pointer, bytes));
        return pointer;
    }

    CUdeviceptr upload(int... values) {
        CUdeviceptr pointer = allocate(4L * values.length);
        ok(cuMemcpyHtoD(pointer, Pointer.to(values), 4L * values.length));
        return pointer;
    }

    int[] download(CUdeviceptr pointer, int count) {
        int[] values = new int[count];
        ok(cuMemcpyDtoH(Pointer.to(values), pointer, 4L * count));
        return values;
    }

    CUstream stream(int flags) {
        CUstream stream = new CUstream();
        ok(cuStreamCreate(stream, flags));
        return stream;
    }

    CUevent event(int flags) {
        CUevent event = new CUevent();
        ok(cuEventCreate(event, flags));
        return event;
    }

    /** Launches one block. */
    int launch(CUfunction kernel, int threads, CUstream stream, Pointer... parameters) {
        return cuLaunchKernel(kernel, 1, 1, 1, threads, 1, 1, 0, stream, Pointer.to(parameters), null);
    }

    /** Runs a kernel that takes an input and a zeroed output, in 2x2 blocks, and returns the output. */
    long[] run(CUfunction kernel, int blockX, long[] input, int outputs) {
        CUdeviceptr in = allocate(8L * input.length);
        CUdeviceptr out = allocate(8L * outputs);
        long[] output = new long[outputs];
        ok(cuMemcpyHtoD(in, Pointer.to(input), 8L * input.length));
        ok(cuMemsetD8(out, (byte) 0, 8L * outputs));
        ok(cuLaunchKernel(
                kernel, 2, 2, 1, blockX, 4, 2, 1024, null, Pointer.to(Pointer.to(in), Pointer.to(out)), null));
        ok(cuMemcpyDtoH(Pointer.to(output), out, 8L * outputs));
        ok(cuMemFree(in));
        ok(cuMemFree(out));
        return output;
    }

    @Override
    public void close() {
        ok(cuCtxDestroy(context));
    }
}
