package dev.reprise.suite.programs;

import static dev.reprise.suite.programs.Cuda.address;
import static dev.reprise.suite.programs.Cuda.at;
import static dev.reprise.suite.programs.Cuda.counting;
import static dev.reprise.suite.programs.Cuda.ok;
import static dev.reprise.suite.programs.Cuda.show;
import static jcuda.driver.JCudaDriver.cuCtxPopCurrent;
import static jcuda.driver.JCudaDriver.cuCtxSetLimit;
import static jcuda.driver.JCudaDriver.cuEventCreate;
import static jcuda.driver.JCudaDriver.cuEventDestroy;
import static jcuda.driver.JCudaDriver.cuEventElapsedTime;
import static jcuda.driver.JCudaDriver.cuEventRecord;
import static jcuda.driver.JCudaDriver.cuEventSynchronize;
import static jcuda.driver.JCudaDriver.cuInit;
import static jcuda.driver.JCudaDriver.cuMemAlloc;
import static jcuda.driver.JCudaDriver.cuMemAllocAsync;
import static jcuda.driver.JCudaDriver.cuMemAllocPitch;
import static jcuda.driver.JCudaDriver.cuMemFree;
import static jcuda.driver.JCudaDriver.cuMemFreeAsync;
import static jcuda.driver.JCudaDriver.cuMemGetAddressRange;
import static jcuda.driver.JCudaDriver.cuMemcpyDtoH;
import static jcuda.driver.JCudaDriver.cuMemsetD32;
import static jcuda.driver.JCudaDriver.cuPointerGetAttribute;
import static jcuda.driver.JCudaDriver.cuStreamCreate;
import static jcuda.runtime.JCuda.cudaDeviceEnablePeerAccess;
import static jcuda.runtime.JCuda.cudaEventCreateWithFlags;
import static jcuda.runtime.JCuda.cudaFree;
import static jcuda.runtime.JCuda.cudaGetLastError;
import static jcuda.runtime.JCuda.cudaMalloc;
import static jcuda.runtime.JCuda.cudaMalloc3D;
import static jcuda.runtime.JCuda.cudaMallocPitch;
import static jcuda.runtime.JCuda.cudaMemcpy2D;
import static jcuda.runtime.JCuda.cudaMemset;
import static jcuda.runtime.JCuda.cudaPeekAtLastError;
import static jcuda.runtime.JCuda.cudaPointerGetAttributes;
import static jcuda.runtime.JCuda.cudaSetDevice;
import static jcuda.runtime.JCuda.cudaStreamCreateWithFlags;

import dev.reprise.suite.Needs;
import dev.reprise.suite.Steps;
import java.util.List;
import jcuda.Pointer;
import jcuda.driver.CUcontext;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUevent;
import jcuda.driver.CUevent_flags;
import jcuda.driver.CUpointer_attribute;
import jcuda.driver.CUstream;
import jcuda.runtime.cudaEvent_t;
import jcuda.runtime.cudaExtent;
import jcuda.runtime.cudaMemcpyKind;
import jcuda.runtime.cudaPitchedPtr;
import jcuda.runtime.cudaPointerAttributes;
import jcuda.runtime.cudaStream_t;

/** The codes of valid and invalid calls on contexts, device memory, streams and events, before and after a restore. */
@Needs(ownJcuda = true)
public final class CoreCodes {
    private static final long TOO_MUCH = 1L << 50;

    private CoreCodes() {}

    public static void main(String[] args) throws Exception {
        show("cuMemAlloc before cuInit", cuMemAlloc(new CUdeviceptr(), 8));
        ok(cuInit(0));
        show("cuMemAlloc without a context", cuMemAlloc(new CUdeviceptr(), 8));
        show("cuCtxPopCurrent without one", cuCtxPopCurrent(new CUcontext()));
        show("cudaFree of nothing", cudaFree(new Pointer()));
        CUdeviceptr memory = counting(100);
        CUstream stream = new CUstream();
        ok(cuStreamCreate(stream, 0));
        for (int round = 0; round < 2; round++) {
            driverMemory(memory);
            ordered(memory, stream);
            runtimeMemory(memory);
            others(stream);
            if (round == 0) {
                Steps.cut();
            }
        }
    }

    private static void driverMemory(CUdeviceptr memory) {
        CUdeviceptr other = new CUdeviceptr();
        long[] size = new long[3];
        show("cuMemAlloc of 0", cuMemAlloc(other, 0));
        show("cuMemAlloc of too much", cuMemAlloc(other, TOO_MUCH));
        show("cuMemAlloc of more than the device", cuMemAlloc(other, 1L << 39));
        show("cuMemAllocPitch of odd elements", cuMemAllocPitch(other, size, 100, 2, 3));
        show("cuMemAllocPitch of no rows", cuMemAllocPitch(other, size, 100, 0, 4));
        show("cuMemFree of nothing", cuMemFree(new CUdeviceptr()));
        show("cuMemFree within", cuMemFree(memory.withByteOffset(4)));
        show("cuMemGetAddressRange", cuMemGetAddressRange(other, size, memory.withByteOffset(399)) + " " + size[0]);
        show("its base", address(other) == address(memory));
        ok(cuMemAlloc(other, 8));
        show("cuMemFree twice", List.of(cuMemFree(other), cuMemFree(other)));
        show("cuMemGetAddressRange when freed", cuMemGetAddressRange(new CUdeviceptr(), size, other));
        int[] type = new int[1];
        int attribute = CUpointer_attribute.CU_POINTER_ATTRIBUTE_MEMORY_TYPE;
        show("cuPointerGetAttribute", cuPointerGetAttribute(Pointer.to(type), attribute, memory) + " " + type[0]);
        show("cuPointerGetAttribute when freed", cuPointerGetAttribute(Pointer.to(type), attribute, other));
        show("cuMemsetD32 out of line", cuMemsetD32(memory.withByteOffset(1), 0, 1));
        show("cuMemcpyDtoH from nowhere", cuMemcpyDtoH(Pointer.to(type), at(4096), 4));
    }

    private static void ordered(CUdeviceptr memory, CUstream stream) {
        CUdeviceptr other = new CUdeviceptr();
        show("cuMemAllocAsync of 0", cuMemAllocAsync(other, 0, stream));
        show("cuMemAllocAsync of too much", cuMemAllocAsync(other, TOO_MUCH, stream));
        show("cuMemFreeAsync of nothing", cuMemFreeAsync(new CUdeviceptr(), stream));
        show("cuMemFreeAsync within", cuMemFreeAsync(memory.withByteOffset(4), stream));
    }

    private static void runtimeMemory(CUdeviceptr memory) {
        Pointer other = new Pointer();
        long[] pitch = new long[3];
        int kind = cudaMemcpyKind.cudaMemcpyDeviceToDevice;
        runtime("cudaMalloc of 0", cudaMalloc(other, 0));
        show("its address", address(other));
        runtime("cudaMalloc of too much", cudaMalloc(other, TOO_MUCH));
        runtime("cudaMallocPitch of no rows", cudaMallocPitch(other, pitch, 100, 0));
        runtime("cudaMallocPitch of too much", cudaMallocPitch(other, pitch, 1 << 20, 1 << 20));
        runtime("cudaMalloc3D of nothing", cudaMalloc3D(new cudaPitchedPtr(), new cudaExtent(8, 8, 0)));
        runtime("cudaFree within", cudaFree(memory.withByteOffset(4)));
        runtime("cudaMemcpy2D wider than its pitch", cudaMemcpy2D(memory, 4, memory.withByteOffset(64), 4, 8, 2, kind));
        runtime("cudaMemset of nowhere", cudaMemset(at(4096), 0, 4));
        ok(cudaMalloc(other, 8));
        cudaPointerAttributes attributes = new cudaPointerAttributes();
        for (int frees = 0; frees < 2; frees++) {
            runtime("cudaPointerGetAttributes", cudaPointerGetAttributes(attributes, other));
            show("they are", List.of(attributes.type, attributes.device, address(attributes.devicePointer) != 0));
            runtime("cudaFree", cudaFree(other));
        }
    }

    private static void others(CUstream stream) {
        CUevent event = new CUevent();
        show("cuStreamCreate with odd flags", cuStreamCreate(new CUstream(), 8));
        show("cuEventCreate with odd flags", cuEventCreate(event, 64));
        ok(cuEventCreate(event, CUevent_flags.CU_EVENT_DISABLE_TIMING));
        show("cuEventRecord", List.of(cuEventRecord(event, stream), cuEventSynchronize(event)));
        show("cuEventElapsedTime without timing", cuEventElapsedTime(new float[1], event, event));
        show("cuEventDestroy", cuEventDestroy(event));
        show("cuCtxSetLimit of no limit", cuCtxSetLimit(99, 1));
        runtime("cudaSetDevice of none", cudaSetDevice(99));
        runtime("cudaStreamCreateWithFlags, odd", cudaStreamCreateWithFlags(new cudaStream_t(), 8));
        runtime("cudaEventCreateWithFlags, odd", cudaEventCreateWithFlags(new cudaEvent_t(), 64));
        runtime("cudaDeviceEnablePeerAccess to itself", cudaDeviceEnablePeerAccess(0, 0));
    }

    private static void runtime(String call, int code) {
        show(
                call,
                code + ", last error " + cudaPeekAtLastError() + " " + cudaGetLastError() + " " + cudaGetLastError());
    }
}
