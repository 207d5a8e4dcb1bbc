package dev.reprise.emulator;

import static jcuda.driver.JCudaDriver.CU_LAUNCH_PARAM_BUFFER_POINTER;
import static jcuda.driver.JCudaDriver.CU_LAUNCH_PARAM_BUFFER_SIZE;
import static jcuda.driver.JCudaDriver.CU_LAUNCH_PARAM_END;
import static jcuda.driver.JCudaDriver.cuCtxCreate;
import static jcuda.driver.JCudaDriver.cuCtxDestroy;
import static jcuda.driver.JCudaDriver.cuCtxGetFlags;
import static jcuda.driver.JCudaDriver.cuCtxGetLimit;
import static jcuda.driver.JCudaDriver.cuCtxPopCurrent;
import static jcuda.driver.JCudaDriver.cuCtxPushCurrent;
import static jcuda.driver.JCudaDriver.cuCtxSetCurrent;
import static jcuda.driver.JCudaDriver.cuCtxSetLimit;
import static jcuda.driver.JCudaDriver.cuCtxSynchronize;
import static jcuda.driver.JCudaDriver.cuDeviceGet;
import static jcuda.driver.JCudaDriver.cuDeviceGetAttribute;
import static jcuda.driver.JCudaDriver.cuDevicePrimaryCtxGetState;
import static jcuda.driver.JCudaDriver.cuDevicePrimaryCtxRelease;
import static jcuda.driver.JCudaDriver.cuDevicePrimaryCtxReset;
import static jcuda.driver.JCudaDriver.cuDevicePrimaryCtxRetain;
import static jcuda.driver.JCudaDriver.cuDevicePrimaryCtxSetFlags;
import static jcuda.driver.JCudaDriver.cuEventCreate;
import static jcuda.driver.JCudaDriver.cuEventElapsedTime;
import static jcuda.driver.JCudaDriver.cuEventQuery;
import static jcuda.driver.JCudaDriver.cuEventRecord;
import static jcuda.driver.JCudaDriver.cuEventSynchronize;
import static jcuda.driver.JCudaDriver.cuFuncGetAttribute;
import static jcuda.driver.JCudaDriver.cuFuncSetAttribute;
import static jcuda.driver.JCudaDriver.cuFuncSetCacheConfig;
import static jcuda.driver.JCudaDriver.cuGetErrorName;
import static jcuda.driver.JCudaDriver.cuGetErrorString;
import static jcuda.driver.JCudaDriver.cuInit;
import static jcuda.driver.JCudaDriver.cuLaunchKernel;
import static jcuda.driver.JCudaDriver.cuMemAlloc;
import static jcuda.driver.JCudaDriver.cuMemAllocPitch;
import static jcuda.driver.JCudaDriver.cuMemFree;
import static jcuda.driver.JCudaDriver.cuMemFreeHost;
import static jcuda.driver.JCudaDriver.cuMemGetAddressRange;
import static jcuda.driver.JCudaDriver.cuMemHostAlloc;
import static jcuda.driver.JCudaDriver.cuMemHostGetDevicePointer;
import static jcuda.driver.JCudaDriver.cuMemHostGetFlags;
import static jcuda.driver.JCudaDriver.cuMemHostRegister;
import static jcuda.driver.JCudaDriver.cuMemHostUnregister;
import static jcuda.driver.JCudaDriver.cuMemcpy2D;
import static jcuda.driver.JCudaDriver.cuMemcpyDtoH;
import static jcuda.driver.JCudaDriver.cuMemcpyHtoD;
import static jcuda.driver.JCudaDriver.cuMemsetD2D16;
import static jcuda.driver.JCudaDriver.cuMemsetD2D8;
import static jcuda.driver.JCudaDriver.cuMemsetD32;
import static jcuda.driver.JCudaDriver.cuModuleGetFunction;
import static jcuda.driver.JCudaDriver.cuModuleGetGlobal;
import static jcuda.driver.JCudaDriver.cuModuleLoad;
import static jcuda.driver.JCudaDriver.cuModuleLoadData;
import static jcuda.driver.JCudaDriver.cuModuleUnload;
import static jcuda.driver.JCudaDriver.cuOccupancyMaxActiveBlocksPerMultiprocessor;
import static jcuda.driver.JCudaDriver.cuOccupancyMaxPotentialBlockSize;
import static jcuda.driver.JCudaDriver.cuPointerGetAttribute;
import static jcuda.driver.JCudaDriver.cuPointerGetAttributes;
import static jcuda.driver.JCudaDriver.cuStreamCreate;
import static jcuda.driver.JCudaDriver.cuStreamCreateWithPriority;
import static jcuda.driver.JCudaDriver.cuStreamDestroy;
import static jcuda.driver.JCudaDriver.cuStreamGetFlags;
import static jcuda.driver.JCudaDriver.cuStreamGetPriority;
import static jcuda.driver.JCudaDriver.cuStreamQuery;
import static jcuda.driver.JCudaDriver.cuStreamSynchronize;
import static jcuda.driver.JCudaDriver.cuStreamWaitEvent;

import dev.reprise.emulator.base.Result;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import jcuda.Pointer;
import jcuda.driver.CUDA_MEMCPY2D;
import jcuda.driver.CUcontext;
import jcuda.driver.CUdevice;
import jcuda.driver.CUdevice_attribute;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUevent;
import jcuda.driver.CUevent_flags;
import jcuda.driver.CUfunction;
import jcuda.driver.CUfunction_attribute;
import jcuda.driver.CUlimit;
import jcuda.driver.CUmemorytype;
import jcuda.driver.CUmodule;
import jcuda.driver.CUpointer_attribute;
import jcuda.driver.CUresult;
import jcuda.driver.CUstream;

/** Valid and invalid calls whose results must be the real driver's. None uses a stale handle, which may crash it. */
final class Calls {
    private final Gpu gpu;
    private final Map<String, String> results = new LinkedHashMap<>();
    private final int[] ints = new int[1];
    private final long[] longs = new long[1];

    Calls(Gpu gpu) {
        this.gpu = gpu;
    }

    Map<String, String> observe() {
        devices();
        memory();
        hostMemory();
        copies();
        modules();
        launches();
        streams();
        contexts();
        primaryContext();
        return results;
    }

    private void devices() {
        call("init with flags", cuInit(1));
        call("get a device that is not there", cuDeviceGet(new CUdevice(), 99));
        call("unknown device attribute", cuDeviceGetAttribute(ints, 9999, gpu.device));
        for (int attribute :
                new int[] {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 14, 39, 41, 75, 76, 81, 82, 97, 102, 106, 111}) {
            value(CUdevice_attribute.stringFor(attribute), cuDeviceGetAttribute(ints, attribute, gpu.device));
        }
        String[] text = new String[1];
        Set<String> described = Golden.recorded("calls").keySet();
        for (Result result : Result.values()) {
            if (!described.contains(CUresult.stringFor(result.code))) {
                continue;
            }
            Gpu.ok(cuGetErrorName(result.code, text));
            String name = text[0];
            Gpu.ok(cuGetErrorString(result.code, text));
            results.put(name, text[0]);
        }
    }

    private void memory() {
        CUdeviceptr pointer = gpu.allocate(1000);
        CUdeviceptr other = new CUdeviceptr();
        call("allocate nothing", cuMemAlloc(other, 0));
        call("allocate too much", cuMemAlloc(other, 1L << 40));
        call("pitch with odd elements", cuMemAllocPitch(other, longs, 100, 3, 3));
        size("pitch", cuMemAllocPitch(other, longs, 513, 3, 4));
        size("range of an inner pointer", cuMemGetAddressRange(other, longs, pointer.withByteOffset(999)));
        call("range of null", cuMemGetAddressRange(other, longs, new CUdeviceptr()));
        value("type of device memory", cuPointerGetAttribute(Pointer.to(ints), 2, pointer));
        size("size of device memory", cuPointerGetAttribute(Pointer.to(longs), 12, pointer));
        call("host pointer of device memory", cuPointerGetAttribute(Pointer.to(longs), 4, pointer));
        call("type of null", cuPointerGetAttribute(Pointer.to(ints), 2, new CUdeviceptr()));
        value(
                "attributes of null",
                cuPointerGetAttributes(1, new int[] {2}, Pointer.to(Pointer.to(ints)), new CUdeviceptr()));
        call("free null", cuMemFree(new CUdeviceptr()));
        call("free an inner pointer", cuMemFree(pointer.withByteOffset(8)));
        call("free", cuMemFree(pointer));
        call("free twice", cuMemFree(pointer));
    }

    private void hostMemory() {
        Pointer pinned = new Pointer();
        CUdeviceptr mapped = new CUdeviceptr();
        call("pin with unknown flags", cuMemHostAlloc(pinned, 64, 64));
        call("pin", cuMemHostAlloc(pinned, 64, 1));
        value("flags of pinned memory", cuMemHostGetFlags(ints, pinned));
        call("map pinned memory", cuMemHostGetDevicePointer(mapped, pinned, 0));
        value("type of pinned memory", cuPointerGetAttribute(Pointer.to(ints), 2, mapped));
        call("register pinned memory", cuMemHostRegister(pinned, 64, 0));
        call("unregister pinned memory", cuMemHostUnregister(pinned));
        call("free pinned memory", cuMemFreeHost(pinned));
        Pointer buffer = Pointer.to(ByteBuffer.allocateDirect(1 << 16));
        call("map pageable memory", cuMemHostGetDevicePointer(mapped, buffer, 0));
        call("register nothing", cuMemHostRegister(buffer, 0, 0));
        call("register", cuMemHostRegister(buffer, 1 << 15, 0));
        call("register twice", cuMemHostRegister(buffer.withByteOffset(64), 64, 0));
        call("copy past the registered part", cuMemcpyHtoD(gpu.allocate(1 << 16), buffer, 1 << 16));
        call("free registered memory", cuMemFreeHost(buffer));
        call("unregister", cuMemHostUnregister(buffer));
        call("unregister twice", cuMemHostUnregister(buffer));
    }

    private void copies() {
        CUdeviceptr pointer = gpu.upload(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12);
        Pointer host = Pointer.to(new int[1024]);
        call("copy nothing to null", cuMemcpyHtoD(new CUdeviceptr(), host, 0));
        call("copy to null", cuMemcpyHtoD(new CUdeviceptr(), host, 4));
        call("copy past the end", cuMemcpyDtoH(host, pointer, 49));
        call("set past the end", cuMemsetD32(pointer, 0, 13));
        call("set out of line", cuMemsetD32(pointer.withByteOffset(2), 0, 1));
        call("set rows wider than their pitch", cuMemsetD2D8(pointer, 4, (byte) 0, 8, 2));
        call("set rows", cuMemsetD2D16(pointer.withByteOffset(2), 16, (short) 1, 2, 3));
        int[] rows = new int[8];
        CUDA_MEMCPY2D copy = new CUDA_MEMCPY2D();
        copy.srcMemoryType = CUmemorytype.CU_MEMORYTYPE_DEVICE;
        copy.srcDevice = pointer;
        copy.srcPitch = 16;
        copy.srcY = 1;
        copy.dstMemoryType = CUmemorytype.CU_MEMORYTYPE_HOST;
        copy.dstHost = Pointer.to(rows);
        copy.dstPitch = 16;
        copy.dstXInBytes = 4;
        copy.WidthInBytes = 12;
        copy.Height = 2;
        call("copy rows", cuMemcpy2D(copy));
        results.put("the rows", Arrays.toString(rows));
        copy.dstPitch = 8;
        call("copy rows wider than their pitch", cuMemcpy2D(copy));
    }

    private void modules() {
        CUmodule module = gpu.load(Gpu.resource("kernels/tools.ptx"));
        call("load a missing file", cuModuleLoad(new CUmodule(), "missing.ptx"));
        call("load what is not PTX", cuModuleLoadData(new CUmodule(), "plain words"));
        call("load broken PTX", cuModuleLoadData(new CUmodule(), ".version 8.0\n.target sm_80\n.entry a( {"));
        call("a variable as a kernel", cuModuleGetFunction(new CUfunction(), module, "counter"));
        call("a kernel as a variable", cuModuleGetGlobal(new CUdeviceptr(), longs, module, "count"));
        CUdeviceptr counter = new CUdeviceptr();
        size("variable", cuModuleGetGlobal(counter, longs, module, "counter"));
        call(
                "launch without parameters",
                cuLaunchKernel(gpu.function(module, "count"), 1, 1, 1, 1, 1, 1, 0, null, null, null));
        value("its value", cuMemcpyDtoH(Pointer.to(ints), counter, 4));
        call("free a variable", cuMemFree(counter));
        results.put(
                "a kernel has one handle", "" + gpu.function(module, "count").equals(gpu.function(module, "count")));
        call("unload", cuModuleUnload(module));
    }

    private void launches() {
        CUfunction bounded = gpu.tool("bounded");
        Pointer parameters = Pointer.to(Pointer.to(gpu.allocate(4096)), Pointer.to(new int[1]));
        for (int attribute : new int[] {0, 1, 8, 9}) {
            value(CUfunction_attribute.stringFor(attribute), cuFuncGetAttribute(ints, attribute, bounded));
        }
        call("set a fixed attribute", cuFuncSetAttribute(bounded, 0, 32));
        call("unknown cache configuration", cuFuncSetCacheConfig(bounded, 9));
        call("empty grid", cuLaunchKernel(bounded, 0, 1, 1, 1, 1, 1, 0, null, parameters, null));
        call("tall grid", cuLaunchKernel(bounded, 1, 65536, 1, 1, 1, 1, 0, null, parameters, null));
        call("block over the launch bound", cuLaunchKernel(bounded, 1, 1, 1, 65, 1, 1, 0, null, parameters, null));
        call("missing parameters", cuLaunchKernel(bounded, 1, 1, 1, 1, 1, 1, 0, null, null, null));
        call("much shared memory", cuLaunchKernel(bounded, 1, 1, 1, 1, 1, 1, 60000, null, parameters, null));
        call("opt in to too much", cuFuncSetAttribute(bounded, 8, 227 << 10));
        call("opt in", cuFuncSetAttribute(bounded, 8, 60000));
        call(
                "much shared memory after opting in",
                cuLaunchKernel(bounded, 1, 1, 1, 1, 1, 1, 60000, null, parameters, null));
        value("occupancy by shared memory", cuOccupancyMaxActiveBlocksPerMultiprocessor(ints, bounded, 64, 20000));
        CUfunction append = gpu.tool("append");
        value("occupancy by threads", cuOccupancyMaxActiveBlocksPerMultiprocessor(ints, append, 200, 0));
        value("best block", cuOccupancyMaxPotentialBlockSize(new int[1], ints, append, null, 0, 300));

        CUdeviceptr number = gpu.upload(4);
        long[] packed = {0, 2};
        Gpu.ok(cuPointerGetAttribute(
                Pointer.to(packed), CUpointer_attribute.CU_POINTER_ATTRIBUTE_DEVICE_POINTER, number));
        Pointer extra = Pointer.to(
                CU_LAUNCH_PARAM_BUFFER_POINTER,
                Pointer.to(packed),
                CU_LAUNCH_PARAM_BUFFER_SIZE,
                Pointer.to(new long[] {9}),
                CU_LAUNCH_PARAM_END);
        call("parameters given twice", cuLaunchKernel(append, 1, 1, 1, 1, 1, 1, 0, null, parameters, extra));
        call("packed parameters", cuLaunchKernel(append, 1, 1, 1, 1, 1, 1, 0, null, null, extra));
        value("their effect", cuMemcpyDtoH(Pointer.to(ints), number, 4));
    }

    private void streams() {
        CUstream stream = new CUstream();
        call("unknown stream flags", cuStreamCreate(stream, 8));
        call("urgent stream", cuStreamCreateWithPriority(stream, 1, -100));
        value("its priority", cuStreamGetPriority(stream, ints));
        value("its flags", cuStreamGetFlags(stream, ints));
        call("query an idle stream", cuStreamQuery(stream));
        call("destroy the default stream", cuStreamDestroy(new CUstream()));
        call("unknown event flags", cuEventCreate(new CUevent(), 64));
        CUevent timed = gpu.event(0);
        CUevent untimed = gpu.event(CUevent_flags.CU_EVENT_DISABLE_TIMING);
        call("query a new event", cuEventQuery(timed));
        call("wait for a new event", cuStreamWaitEvent(stream, timed, 0));
        call("time a new event", cuEventElapsedTime(new float[1], timed, timed));
        Gpu.ok(cuEventRecord(untimed, stream));
        Gpu.ok(cuEventSynchronize(untimed));
        call("time an untimed event", cuEventElapsedTime(new float[1], untimed, untimed));
        CUfunction count = gpu.tool("count");
        try (Gpu second = new Gpu()) {
            call("record another context's event", cuEventRecord(timed, second.stream(0)));
            call("launch another context's kernel", gpu.launch(count, 1, null));
            call("synchronize another context's stream", cuStreamSynchronize(stream));
        }
    }

    private void contexts() {
        for (int limit = 0; limit < 3; limit++) {
            size(CUlimit.stringFor(limit), cuCtxGetLimit(longs, limit));
        }
        call("unknown limit", cuCtxSetLimit(99, 1));
        call("set a limit", cuCtxSetLimit(0, 2048));
        size("the limit", cuCtxGetLimit(longs, 0));
        value("context flags", cuCtxGetFlags(ints));
        call("two scheduling flags", cuCtxCreate(new CUcontext(), 3, gpu.device));
        call("push null", cuCtxPushCurrent(new CUcontext()));
        call("destroy null", cuCtxDestroy(new CUcontext()));
        CUdeviceptr pointer = gpu.allocate(8);
        CUstream stream = gpu.stream(0);
        call("pop", cuCtxPopCurrent(new CUcontext()));
        call("pop an empty stack", cuCtxPopCurrent(new CUcontext()));
        call("allocate without a context", cuMemAlloc(new CUdeviceptr(), 8));
        call("copy without a context", cuMemcpyDtoH(Pointer.to(ints), pointer, 4));
        call("synchronize without a context", cuCtxSynchronize());
        call("synchronize a stream without a context", cuStreamSynchronize(stream));
        call("free without a context", cuMemFree(pointer));
    }

    private void primaryContext() {
        CUcontext primary = new CUcontext();
        CUcontext again = new CUcontext();
        call("release before retaining", cuDevicePrimaryCtxRelease(gpu.device));
        call("set primary flags", cuDevicePrimaryCtxSetFlags(gpu.device, 4));
        call("retain", cuDevicePrimaryCtxRetain(primary, gpu.device));
        value("primary flags", cuDevicePrimaryCtxGetState(gpu.device, ints, new int[1]));
        call("make it current", cuCtxSetCurrent(primary));
        call("reset", cuDevicePrimaryCtxReset(gpu.device));
        value("active after the reset", cuDevicePrimaryCtxGetState(gpu.device, new int[1], ints));
        value("flags after the reset", cuDevicePrimaryCtxGetState(gpu.device, ints, new int[1]));
        call("allocate after the reset", cuMemAlloc(new CUdeviceptr(), 8));
        call("retain again", cuDevicePrimaryCtxRetain(again, gpu.device));
        results.put("the primary handle stays", "" + primary.equals(again));
        for (int i = 1; i <= 3; i++) {
            call("release " + i, cuDevicePrimaryCtxRelease(gpu.device));
        }
        call("allocate after the last release", cuMemAlloc(new CUdeviceptr(), 8));
        call("set no context", cuCtxSetCurrent(new CUcontext()));
    }

    private void call(String name, int result) {
        results.put(name, CUresult.stringFor(result));
    }

    private void value(String name, int result) {
        results.put(name, result == 0 ? Integer.toString(ints[0]) : CUresult.stringFor(result));
    }

    private void size(String name, int result) {
        results.put(name, result == 0 ? Long.toString(longs[0]) : CUresult.stringFor(result));
    }
}
