package dev.reprise.suite.programs;

import static dev.reprise.suite.programs.Cuda.address;
import static dev.reprise.suite.programs.Cuda.at;
import static dev.reprise.suite.programs.Cuda.ok;
import static dev.reprise.suite.programs.Cuda.show;
import static jcuda.driver.JCudaDriver.cuMemAllocHost;
import static jcuda.driver.JCudaDriver.cuMemAllocManaged;
import static jcuda.driver.JCudaDriver.cuMemFree;
import static jcuda.driver.JCudaDriver.cuMemFreeHost;
import static jcuda.driver.JCudaDriver.cuMemGetAddressRange;
import static jcuda.driver.JCudaDriver.cuMemHostAlloc;
import static jcuda.driver.JCudaDriver.cuMemHostGetDevicePointer;
import static jcuda.driver.JCudaDriver.cuMemHostGetFlags;
import static jcuda.driver.JCudaDriver.cuMemHostRegister;
import static jcuda.driver.JCudaDriver.cuMemHostUnregister;
import static jcuda.driver.JCudaDriver.cuModuleGetGlobal;
import static jcuda.driver.JCudaDriver.cuPointerGetAttribute;
import static jcuda.driver.JCudaDriver.cuStreamAttachMemAsync;
import static jcuda.driver.JCudaDriver.cuStreamCreate;
import static jcuda.runtime.JCuda.cudaFreeHost;
import static jcuda.runtime.JCuda.cudaGetLastError;
import static jcuda.runtime.JCuda.cudaHostAlloc;
import static jcuda.runtime.JCuda.cudaHostRegister;
import static jcuda.runtime.JCuda.cudaHostUnregister;
import static jcuda.runtime.JCuda.cudaMallocHost;
import static jcuda.runtime.JCuda.cudaMallocManaged;
import static jcuda.runtime.JCuda.cudaMemAdvise;
import static jcuda.runtime.JCuda.cudaMemPrefetchAsync;
import static jcuda.runtime.JCuda.cudaPointerGetAttributes;

import dev.reprise.suite.Steps;
import java.nio.ByteBuffer;
import jcuda.Pointer;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUmemAttach_flags;
import jcuda.driver.CUmem_advise;
import jcuda.driver.CUmodule;
import jcuda.driver.CUpointer_attribute;
import jcuda.driver.CUstream;
import jcuda.driver.JCudaDriver;
import jcuda.runtime.cudaPointerAttributes;

/** The codes of valid and invalid calls on pinned, registered and managed memory, and on variables. */
public final class MemoryCodes {
    private static final int GLOBAL = CUmemAttach_flags.CU_MEM_ATTACH_GLOBAL;
    private static final int READ_MOSTLY = CUmem_advise.CU_MEM_ADVISE_SET_READ_MOSTLY;

    private MemoryCodes() {}

    public static void main(String[] args) throws Exception {
        Cuda.device(0);
        show("pinned, no context", cuMemAllocHost(new Pointer(), 8));
        show("managed, no context", cuMemAllocManaged(new CUdeviceptr(), 8, GLOBAL));
        Cuda.context();
        Pointer pinned = new Pointer();
        // The driver reports the flags of the page that small allocations share.
        ok(cuMemHostAlloc(new Pointer(), 100, JCudaDriver.CU_MEMHOSTALLOC_PORTABLE));
        ok(cuMemHostAlloc(pinned, 1000, JCudaDriver.CU_MEMHOSTALLOC_PORTABLE));
        CUdeviceptr managed = new CUdeviceptr();
        ok(cuMemAllocManaged(new CUdeviceptr(), 100, GLOBAL));
        ok(cuMemAllocManaged(managed, 1000, GLOBAL));
        Pointer registered = Pointer.to(ByteBuffer.allocateDirect(1000));
        ok(cuMemHostRegister(registered, 1000, 0));
        CUmodule module = Cuda.module("variables.ptx");
        Steps.cut();

        describe("pinned", pinned);
        describe("managed", managed);
        pinned(pinned, managed);
        registered(registered, pinned);
        managed(managed);
        show("no such variable", cuModuleGetGlobal(new CUdeviceptr(), null, module, "nothing"));
        show("free a variable", cuMemFree(Tally.variable(module, "seed")));
        show("free pinned", cuMemFreeHost(pinned) + ", again " + cuMemFreeHost(pinned));
        show("free managed", cuMemFree(managed) + ", again " + cuMemFree(managed));
        show("last error", cudaGetLastError() + ", " + cudaFreeHost(pinned) + ", " + cudaGetLastError());
    }

    private static void describe(String what, Pointer memory) {
        CUdeviceptr inside = at(address(memory) + 8);
        CUdeviceptr base = new CUdeviceptr();
        long[] bytes = new long[1];
        int code = cuMemGetAddressRange(base, bytes, inside);
        show(what + " range", code + " " + (address(base) == address(memory)) + " " + bytes[0]);
        for (int attribute : new int[] {
            CUpointer_attribute.CU_POINTER_ATTRIBUTE_MEMORY_TYPE,
            CUpointer_attribute.CU_POINTER_ATTRIBUTE_IS_MANAGED,
            CUpointer_attribute.CU_POINTER_ATTRIBUTE_RANGE_SIZE
        }) {
            long[] value = new long[1];
            code = cuPointerGetAttribute(Pointer.to(value), attribute, inside);
            show(what + " attribute " + attribute, code + " " + value[0]);
        }
        cudaPointerAttributes all = new cudaPointerAttributes();
        code = cudaPointerGetAttributes(all, inside);
        boolean same = address(all.hostPointer) == address(inside) && address(all.devicePointer) == address(inside);
        show(what + " to the runtime", code + " " + all.type + " " + same);
    }

    private static void pinned(Pointer pinned, CUdeviceptr managed) {
        show("pinned, no bytes", cuMemAllocHost(new Pointer(), 0) + " " + cudaMallocHost(new Pointer(), 0));
        show("pinned, bad flags", cuMemHostAlloc(new Pointer(), 8, 64) + " " + cudaHostAlloc(new Pointer(), 8, 64));
        int[] flags = new int[1];
        show("flags", cuMemHostGetFlags(flags, pinned.withByteOffset(8)) + " " + flags[0]);
        show("flags of device memory", cuMemHostGetFlags(flags, Cuda.counting(1)));
        show("flags of managed memory", cuMemHostGetFlags(flags, managed));
        for (int chosen = 7; chosen >= 0; chosen--) {
            Pointer each = new Pointer();
            ok(cuMemHostAlloc(each, 2 << 20, chosen));
            show("flags " + chosen, cuMemHostGetFlags(flags, each) + " " + flags[0] + " " + cuMemFreeHost(each));
        }
        CUdeviceptr result = new CUdeviceptr();
        show("device pointer of device memory", cuMemHostGetDevicePointer(result, Cuda.counting(1), 0));
        show("device pointer of managed memory", cuMemHostGetDevicePointer(result, managed, 0));
        show("device pointer, bad flags", cuMemHostGetDevicePointer(new CUdeviceptr(), pinned, 1));
        show("free pinned inside", cuMemFreeHost(pinned.withByteOffset(8)));
        show("free pinned as device memory", cuMemFree(at(address(pinned))));
        show("free managed as pinned", cuMemFreeHost(managed));
        show("free nothing", cuMemFreeHost(new Pointer()) + " " + cudaFreeHost(new Pointer()));
    }

    private static void registered(Pointer registered, Pointer pinned) {
        show("register twice", cuMemHostRegister(registered, 8, 0) + " " + cudaHostRegister(registered, 8, 0));
        show("register pinned", cuMemHostRegister(pinned, 8, 0));
        show("unregister pinned", cuMemHostUnregister(pinned));
        show("free registered", cuMemFreeHost(registered));
        show("unregister inside", cuMemHostUnregister(registered.withByteOffset(8)));
        show("unregister", cuMemHostUnregister(registered) + ", again " + cudaHostUnregister(registered));
        show("register no bytes", cuMemHostRegister(registered, 0, 0));
        show("device pointer of neither", cuMemHostGetDevicePointer(new CUdeviceptr(), registered, 0));
    }

    private static void managed(CUdeviceptr managed) {
        CUdeviceptr none = new CUdeviceptr();
        show("managed, no bytes", cuMemAllocManaged(none, 0, GLOBAL) + " " + cudaMallocManaged(none, 0, GLOBAL));
        show("managed, bad flags", cuMemAllocManaged(none, 8, 0) + " " + cudaMallocManaged(none, 8, 4));
        show("free managed inside", cuMemFree(managed.withByteOffset(8)));
        CUstream stream = new CUstream();
        ok(cuStreamCreate(stream, 0));
        int single = CUmemAttach_flags.CU_MEM_ATTACH_SINGLE;
        show("attach", cuStreamAttachMemAsync(stream, managed, 1000, single));
        show("attach to no stream", cuStreamAttachMemAsync(null, managed, 0, single));
        show("attach a part", cuStreamAttachMemAsync(stream, managed, 8, GLOBAL));
        show("attach inside", cuStreamAttachMemAsync(stream, managed.withByteOffset(8), 0, GLOBAL));
        show("attach, bad flags", cuStreamAttachMemAsync(stream, managed, 0, 3));
        show("advise", cudaMemAdvise(managed, 1000, READ_MOSTLY, 0));
        show("advise too much", cudaMemAdvise(managed, 1 << 20, READ_MOSTLY, 0));
        show("advise no bytes", cudaMemAdvise(managed, 0, READ_MOSTLY, 0));
        show("no such advice", cudaMemAdvise(managed, 8, 99, 0));
        show("advise on device memory", cudaMemAdvise(Cuda.counting(2), 8, READ_MOSTLY, 0));
        show("prefetch", cudaMemPrefetchAsync(managed, 1000, 0, null));
        show("prefetch too much", cudaMemPrefetchAsync(managed, 1 << 20, 0, null));
        show("prefetch to no device", cudaMemPrefetchAsync(managed, 8, 99, null));
    }
}
