package dev.reprise.programs;

import static jcuda.driver.JCudaDriver.cuCtxCreate;
import static jcuda.driver.JCudaDriver.cuCtxGetCurrent;
import static jcuda.driver.JCudaDriver.cuDeviceGet;
import static jcuda.driver.JCudaDriver.cuEventCreate;
import static jcuda.driver.JCudaDriver.cuEventRecord;
import static jcuda.driver.JCudaDriver.cuEventSynchronize;
import static jcuda.driver.JCudaDriver.cuInit;
import static jcuda.driver.JCudaDriver.cuMemAlloc;
import static jcuda.driver.JCudaDriver.cuMemFree;
import static jcuda.driver.JCudaDriver.cuMemcpyDtoH;
import static jcuda.driver.JCudaDriver.cuMemcpyHtoD;
import static jcuda.driver.JCudaDriver.cuMemsetD32Async;
import static jcuda.driver.JCudaDriver.cuModuleLoadData;
import static jcuda.driver.JCudaDriver.cuStreamCreate;

import java.util.Arrays;
import jcuda.CudaException;
import jcuda.Pointer;
import jcuda.Sizeof;
import jcuda.driver.CUcontext;
import jcuda.driver.CUdevice;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUevent;
import jcuda.driver.CUmodule;
import jcuda.driver.CUstream;
import jcuda.driver.JCudaDriver;

/** Never sleeps, so it is always cut on entering a JCuda call. Its arguments: mebibytes to hold, and "pinned". */
public final class DeviceWork {
    private DeviceWork() {}

    public static void main(String[] args) {
        JCudaDriver.setExceptionsEnabled(true);
        cuInit(0);
        CUdevice device = new CUdevice();
        cuDeviceGet(device, 0);
        CUcontext context = new CUcontext();
        cuCtxCreate(context, 0, device);
        CUstream stream = new CUstream();
        cuStreamCreate(stream, 0);
        CUevent event = new CUevent();
        cuEventCreate(event, 0);
        CUdeviceptr memory = new CUdeviceptr();
        cuMemAlloc(memory, Long.parseLong(args[0]) << 20);
        if (args.length > 1) {
            cuModuleLoadData(new CUmodule(), """
                    .version 7.0 .target sm_50 .address_size 64
                    .extern .func (.param .b64 address) malloc(.param .b64 bytes);""");
        }
        String names = memory + " " + stream + " " + context;
        CUstream legacy = JCudaDriver.CU_STREAM_LEGACY;

        int[] values = new int[8];
        for (int step = 0; step < 4; step++) {
            int at = step;
            CUdeviceptr slot = memory.withByteOffset((long) (4 + step) * Sizeof.INT);
            Steps.Idle store = () -> cuMemcpyHtoD(slot, Pointer.to(new int[] {at + 100}), Sizeof.INT);
            Steps.print("storing", store);
            cuMemcpyHtoD(slot, Pointer.to(new int[] {at + 100}), Sizeof.INT);
            cuMemsetD32Async(memory.withByteOffset((long) step * Sizeof.INT), step + 1, 1, stream);
            cuEventRecord(event, stream);
            Steps.print("under a method reference", JCudaDriver::cuCtxSynchronize);
            cuEventSynchronize(event);
        }
        cuMemcpyDtoH(Pointer.to(values), memory, (long) values.length * Sizeof.INT);
        CUcontext current = new CUcontext();
        cuCtxGetCurrent(current);
        System.out.println(Arrays.toString(values) + " " + names.equals(memory + " " + stream + " " + current) + " "
                + (System.identityHashCode(legacy) == System.identityHashCode(JCudaDriver.CU_STREAM_LEGACY)));
        cuMemFree(memory);
        try {
            cuMemFree(memory);
        } catch (CudaException e) {
            System.out.println(e.getMessage());
        }
    }
}
