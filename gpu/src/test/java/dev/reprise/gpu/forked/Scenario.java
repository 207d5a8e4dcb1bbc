package dev.reprise.gpu.forked;

import static jcuda.driver.JCudaDriver.cuCtxGetCurrent;
import static jcuda.driver.JCudaDriver.cuDeviceGet;
import static jcuda.driver.JCudaDriver.cuInit;
import static jcuda.driver.JCudaDriver.cuLaunchKernel;
import static jcuda.driver.JCudaDriver.cuMemcpyDtoH;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import jcuda.CudaException;
import jcuda.Pointer;
import jcuda.driver.CUcontext;
import jcuda.driver.CUdevice;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUfunction;
import jcuda.driver.CUstream;

/** A JCuda program in two halves, with a checkpoint between them. Only its JCuda fields carry over. */
public abstract class Scenario {
    abstract void before() throws Exception;

    abstract void after() throws Exception;

    static CUdevice device() {
        cuInit(0);
        CUdevice device = new CUdevice();
        cuDeviceGet(device, 0);
        return device;
    }

    static CUcontext current() {
        CUcontext context = new CUcontext();
        cuCtxGetCurrent(context);
        return context;
    }

    /** With a zero byte at the end. */
    static byte[] ptx(String name) throws IOException {
        try (InputStream in = Scenario.class.getResourceAsStream("/kernels/" + name + ".ptx")) {
            byte[] text = in.readAllBytes();
            return Arrays.copyOf(text, text.length + 1);
        }
    }

    static void add(CUfunction add, CUstream stream, CUdeviceptr values, int amount) {
        Pointer parameters = Pointer.to(Pointer.to(values), Pointer.to(new int[] {amount}));
        cuLaunchKernel(add, 1, 1, 1, 4, 1, 1, 0, stream, parameters, null);
    }

    static int read(CUdeviceptr address) {
        int[] value = new int[1];
        cuMemcpyDtoH(Pointer.to(value), address, Integer.BYTES);
        return value[0];
    }

    static String outcome(Runnable call) {
        try {
            call.run();
            return "ok";
        } catch (CudaException e) {
            return e.getMessage();
        }
    }

    static void show(String what, Object value) {
        System.out.println(what + ": " + value);
    }
}
