package dev.reprise.suite.programs;

import static dev.reprise.suite.programs.Cuda.digest;
import static dev.reprise.suite.programs.Cuda.ok;
import static dev.reprise.suite.programs.Cuda.show;
import static jcuda.driver.JCudaDriver.cuDevicePrimaryCtxGetState;
import static jcuda.driver.JCudaDriver.cuDevicePrimaryCtxRelease;
import static jcuda.driver.JCudaDriver.cuDevicePrimaryCtxRetain;
import static jcuda.runtime.JCuda.cudaDeviceReset;
import static jcuda.runtime.JCuda.cudaMalloc;
import static jcuda.runtime.JCuda.cudaMemset;
import static jcuda.runtime.JCuda.cudaSetDeviceFlags;

import dev.reprise.suite.Steps;
import jcuda.Pointer;
import jcuda.driver.CUcontext;
import jcuda.driver.CUdevice;
import jcuda.runtime.JCuda;

/** The primary context, retained by both APIs, released, reset and started again. */
public final class DeviceReset {
    private static final int COUNT = 32;

    private DeviceReset() {}

    public static void main(String[] args) throws Exception {
        ok(cudaSetDeviceFlags(JCuda.cudaDeviceScheduleYield));
        CUdevice device = Cuda.device(0);
        CUcontext primary = new CUcontext();
        ok(cuDevicePrimaryCtxRetain(primary, device));
        Pointer memory = filled(1);
        Steps.cut();

        ok(cuDevicePrimaryCtxRelease(device));
        show("the runtime still holds it", state(device) + " " + digest(memory, COUNT));
        ok(cudaDeviceReset());
        Steps.cut();

        show("after a reset", state(device));
        memory = filled(2);
        Steps.cut();

        show("started again", state(device) + " " + digest(memory, COUNT));
    }

    private static Pointer filled(int value) {
        Pointer memory = new Pointer();
        ok(cudaMalloc(memory, COUNT * 4));
        ok(cudaMemset(memory, value, COUNT * 4));
        return memory;
    }

    private static String state(CUdevice device) {
        int[] flags = new int[1];
        int[] active = new int[1];
        ok(cuDevicePrimaryCtxGetState(device, flags, active));
        return "scheduling " + (flags[0] & 7) + ", active " + active[0];
    }
}
