package dev.reprise.suite.programs;

import static dev.reprise.suite.programs.Cuda.counting;
import static dev.reprise.suite.programs.Cuda.digest;
import static dev.reprise.suite.programs.Cuda.launch;
import static dev.reprise.suite.programs.Cuda.ok;
import static dev.reprise.suite.programs.Cuda.show;
import static jcuda.driver.JCudaDriver.cuCtxCreate;
import static jcuda.driver.JCudaDriver.cuCtxDestroy;
import static jcuda.driver.JCudaDriver.cuCtxGetDevice;
import static jcuda.driver.JCudaDriver.cuDeviceGetCount;
import static jcuda.driver.JCudaDriver.cuPointerGetAttribute;
import static jcuda.runtime.JCuda.cudaGetDevice;
import static jcuda.runtime.JCuda.cudaPointerGetAttributes;
import static jcuda.runtime.JCuda.cudaSetDevice;

import dev.reprise.suite.Needs;
import dev.reprise.suite.Steps;
import java.util.List;
import jcuda.Pointer;
import jcuda.driver.CUcontext;
import jcuda.driver.CUdevice;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUfunction;
import jcuda.driver.CUpointer_attribute;
import jcuda.runtime.cudaPointerAttributes;

/** Works on GPU 2 of three, and is restored where there is only a GPU 0. */
@Needs(devices = 3, lostDevices = 2)
public final class AnotherGpu {
    private static final int COUNT = 32;
    private static final int DEVICE = 2;

    private AnotherGpu() {}

    public static void main(String[] args) throws Exception {
        ok(cudaSetDevice(DEVICE));
        CUdevice device = Cuda.device(DEVICE);
        CUdeviceptr values = counting(COUNT);
        CUfunction stir = Cuda.stir();
        for (int step = 0; step < 2; step++) {
            Steps.cut();
            ok(cudaSetDevice(DEVICE));
            launch(stir, COUNT, null, values, step);
            int[] chosen = new int[1];
            int[] count = new int[1];
            int[] holder = new int[1];
            CUdevice current = new CUdevice();
            cudaPointerAttributes attributes = new cudaPointerAttributes();
            ok(cudaGetDevice(chosen));
            ok(cuDeviceGetCount(count));
            ok(cuCtxGetDevice(current));
            ok(cudaPointerGetAttributes(attributes, counting(1)));
            int ordinal = CUpointer_attribute.CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL;
            ok(cuPointerGetAttribute(Pointer.to(holder), ordinal, values));
            show("device", List.of(chosen[0], count[0], current.equals(device), attributes.device, holder[0]));
            show("values", digest(values, COUNT));
            CUcontext another = new CUcontext();
            show("a context there", List.of(cuCtxCreate(another, 0, device), cuCtxDestroy(another)));
        }
    }
}
