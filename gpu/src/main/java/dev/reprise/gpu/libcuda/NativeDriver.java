package dev.reprise.gpu.libcuda;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.jna.Native;
import com.sun.jna.NativeLibrary;
import com.sun.jna.Pointer;
import dev.reprise.cuda.ArrayDriver;
import dev.reprise.cuda.Driver;
import dev.reprise.cuda.DriverException;
import dev.reprise.cuda.GraphDriver;
import dev.reprise.cuda.MemoryDriver;
import dev.reprise.cuda.ScanDriver;
import dev.reprise.seam.RepriseException;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** The installed NVIDIA driver. */
public final class NativeDriver implements Driver {
    private static final int PINNED = 1;
    private static final int LOCATION_DEVICE = 1;
    private static final int READ_WRITE = 3;
    private static final int PORTABLE = 1;
    private static final int NOT_READY = 600;
    private static final int POOL_PROPERTIES_INTS = 22;

    public NativeDriver() {
        try {
            bind(LibCuda.class);
        } catch (UnsatisfiedLinkError e) {
            throw new RepriseException(
                    "Cannot load the NVIDIA driver, libcuda.so.1, for CUDA 11 or later. Use a machine with a GPU and"
                            + " its driver; in a container, pass the GPU in.",
                    e);
        }
    }

    @Override
    public String deviceGetName(int device) {
        byte[] name = new byte[256];
        check("cuDeviceGetName", LibCuda.cuDeviceGetName(name, name.length, device));
        return Native.toString(name, UTF_8);
    }

    @Override
    public MemoryDriver memory() {
        return new NativeMemoryDriver();
    }

    @Override
    public ArrayDriver arrays() {
        return new NativeArrayDriver();
    }

    @Override
    public GraphDriver graphs() {
        return new NativeGraphDriver();
    }

    @Override
    public ScanDriver scans() {
        return new NativeScanDriver(this);
    }

    @Override
    public void init() {
        check("cuInit", LibCuda.cuInit(0));
    }

    @Override
    public int deviceGetCount() {
        int[] out = new int[1];
        check("cuDeviceGetCount", LibCuda.cuDeviceGetCount(out));
        return out[0];
    }

    @Override
    public int deviceGetAttribute(int attribute, int device) {
        int[] out = new int[1];
        check("cuDeviceGetAttribute", LibCuda.cuDeviceGetAttribute(out, attribute, device));
        return out[0];
    }

    @Override
    public long ctxCreate(int flags, int device) {
        long[] out = new long[1];
        check("cuCtxCreate", LibCuda.cuCtxCreate_v2(out, flags, device));
        return out[0];
    }

    @Override
    public void ctxDestroy(long context) {
        check("cuCtxDestroy", LibCuda.cuCtxDestroy_v2(context));
    }

    @Override
    public long devicePrimaryCtxRetain(int device) {
        long[] out = new long[1];
        check("cuDevicePrimaryCtxRetain", LibCuda.cuDevicePrimaryCtxRetain(out, device));
        return out[0];
    }

    @Override
    public void devicePrimaryCtxRelease(int device) {
        check("cuDevicePrimaryCtxRelease", LibCuda.cuDevicePrimaryCtxRelease_v2(device));
    }

    @Override
    public void devicePrimaryCtxReset(int device) {
        check("cuDevicePrimaryCtxReset", LibCuda.cuDevicePrimaryCtxReset_v2(device));
    }

    @Override
    public void devicePrimaryCtxSetFlags(int device, int flags) {
        check("cuDevicePrimaryCtxSetFlags", LibCuda.cuDevicePrimaryCtxSetFlags_v2(device, flags));
    }

    @Override
    public int devicePrimaryCtxGetFlags(int device) {
        int[] out = new int[1];
        check("cuDevicePrimaryCtxGetState", LibCuda.cuDevicePrimaryCtxGetState(device, out, new int[1]));
        return out[0];
    }

    @Override
    public boolean devicePrimaryCtxIsActive(int device) {
        int[] out = new int[1];
        check("cuDevicePrimaryCtxGetState", LibCuda.cuDevicePrimaryCtxGetState(device, new int[1], out));
        return out[0] != 0;
    }

    @Override
    public int ctxGetDevice() {
        int[] out = new int[1];
        check("cuCtxGetDevice", LibCuda.cuCtxGetDevice(out));
        return out[0];
    }

    @Override
    public long ctxGetCurrent() {
        long[] out = new long[1];
        check("cuCtxGetCurrent", LibCuda.cuCtxGetCurrent(out));
        return out[0];
    }

    @Override
    public void ctxSetCurrent(long context) {
        check("cuCtxSetCurrent", LibCuda.cuCtxSetCurrent(context));
    }

    @Override
    public void ctxPushCurrent(long context) {
        check("cuCtxPushCurrent", LibCuda.cuCtxPushCurrent_v2(context));
    }

    @Override
    public long ctxPopCurrent() {
        long[] out = new long[1];
        check("cuCtxPopCurrent", LibCuda.cuCtxPopCurrent_v2(out));
        return out[0];
    }

    @Override
    public void ctxSynchronize() {
        check("cuCtxSynchronize", LibCuda.cuCtxSynchronize());
    }

    @Override
    public void ctxSetLimit(int limit, long value) {
        check("cuCtxSetLimit", LibCuda.cuCtxSetLimit(limit, value));
    }

    @Override
    public void ctxSetCacheConfig(int config) {
        check("cuCtxSetCacheConfig", LibCuda.cuCtxSetCacheConfig(config));
    }

    @Override
    public void ctxEnablePeerAccess(long peer) {
        check("cuCtxEnablePeerAccess", LibCuda.cuCtxEnablePeerAccess(peer, 0));
    }

    @Override
    public void memAllocAndFree() {
        long[] out = new long[1];
        check("cuMemAlloc", LibCuda.cuMemAlloc_v2(out, 1));
        check("cuMemFree", LibCuda.cuMemFree_v2(out[0]));
    }

    @Override
    public long memPoolCreate(int allocationType, int handleTypes, int locationType, int location) {
        long[] out = new long[1];
        int[] properties = {allocationType, handleTypes, locationType, location};
        check("cuMemPoolCreate", LibCuda.cuMemPoolCreate(out, Arrays.copyOf(properties, POOL_PROPERTIES_INTS)));
        return out[0];
    }

    @Override
    public long memGetFree() {
        long[] out = new long[1];
        check("cuMemGetInfo", LibCuda.cuMemGetInfo_v2(out, new long[1]));
        return out[0];
    }

    @Override
    public long memGetAllocationGranularity(int device) {
        long[] out = new long[1];
        check("cuMemGetAllocationGranularity", LibCuda.cuMemGetAllocationGranularity(out, pinnedOn(device), 0));
        return out[0];
    }

    @Override
    public long memAddressReserve(long bytes, long address) {
        long[] out = new long[1];
        check("cuMemAddressReserve", LibCuda.cuMemAddressReserve(out, bytes, 0, address, 0));
        return out[0];
    }

    @Override
    public void memAddressFree(long address, long bytes) {
        check("cuMemAddressFree", LibCuda.cuMemAddressFree(address, bytes));
    }

    @Override
    public long memCreate(long bytes, int device) {
        long[] out = new long[1];
        check("cuMemCreate", LibCuda.cuMemCreate(out, bytes, pinnedOn(device), 0));
        return out[0];
    }

    @Override
    public void memRelease(long memory) {
        check("cuMemRelease", LibCuda.cuMemRelease(memory));
    }

    @Override
    public void memMap(long address, long bytes, long memory) {
        check("cuMemMap", LibCuda.cuMemMap(address, bytes, 0, memory, 0));
    }

    @Override
    public void memSetAccess(long address, long bytes, int device) {
        check(
                "cuMemSetAccess",
                LibCuda.cuMemSetAccess(address, bytes, new int[] {LOCATION_DEVICE, device, READ_WRITE}, 1));
    }

    @Override
    public void memUnmap(long address, long bytes) {
        check("cuMemUnmap", LibCuda.cuMemUnmap(address, bytes));
    }

    @Override
    public void memHostRegister(ByteBuffer host) {
        check("cuMemHostRegister", LibCuda.cuMemHostRegister_v2(addressOf(host), host.capacity(), PORTABLE));
    }

    @Override
    public void memHostUnregister(ByteBuffer host) {
        check("cuMemHostUnregister", LibCuda.cuMemHostUnregister(addressOf(host)));
    }

    @Override
    public void memcpyDtoHAsync(ByteBuffer host, int at, long address, long bytes, long stream) {
        check("cuMemcpyDtoHAsync", LibCuda.cuMemcpyDtoHAsync_v2(addressOf(host) + at, address, bytes, stream));
    }

    @Override
    public void memcpyHtoDAsync(long address, ByteBuffer host, int at, long bytes, long stream) {
        check("cuMemcpyHtoDAsync", LibCuda.cuMemcpyHtoDAsync_v2(address, addressOf(host) + at, bytes, stream));
    }

    @Override
    public long moduleLoadData(byte[] image) {
        long[] out = new long[1];
        check("cuModuleLoadData", LibCuda.cuModuleLoadData(out, terminated(image)));
        return out[0];
    }

    @Override
    public long moduleLoadDataEx(byte[] image, int[] options, long[] values) {
        long[] out = new long[1];
        check(
                "cuModuleLoadDataEx",
                LibCuda.cuModuleLoadDataEx(out, terminated(image), options.length, options, values.clone()));
        return out[0];
    }

    @Override
    public void moduleUnload(long module) {
        check("cuModuleUnload", LibCuda.cuModuleUnload(module));
    }

    @Override
    public long moduleGetFunction(long module, String name) {
        long[] out = new long[1];
        check("cuModuleGetFunction", LibCuda.cuModuleGetFunction(out, module, terminated(name.getBytes(UTF_8))));
        return out[0];
    }

    @Override
    public void funcSetAttribute(long function, int attribute, int value) {
        check("cuFuncSetAttribute", LibCuda.cuFuncSetAttribute(function, attribute, value));
    }

    @Override
    public void funcSetCacheConfig(long function, int config) {
        check("cuFuncSetCacheConfig", LibCuda.cuFuncSetCacheConfig(function, config));
    }

    @Override
    public long streamCreateWithPriority(int flags, int priority) {
        long[] out = new long[1];
        check("cuStreamCreateWithPriority", LibCuda.cuStreamCreateWithPriority(out, flags, priority));
        return out[0];
    }

    @Override
    public void streamSynchronize(long stream) {
        check("cuStreamSynchronize", LibCuda.cuStreamSynchronize(stream));
    }

    @Override
    public void streamWaitEvent(long stream, long event) {
        check("cuStreamWaitEvent", LibCuda.cuStreamWaitEvent(stream, event, 0));
    }

    @Override
    public boolean streamIsCapturing(long stream) {
        int[] status = new int[1];
        // It fails for the legacy stream while a blocking one is being captured, and so does any work on that.
        return LibCuda.cuStreamIsCapturing(stream, status) != 0 || status[0] != 0;
    }

    @Override
    public void streamDestroy(long stream) {
        check("cuStreamDestroy", LibCuda.cuStreamDestroy_v2(stream));
    }

    @Override
    public long eventCreate(int flags) {
        long[] out = new long[1];
        check("cuEventCreate", LibCuda.cuEventCreate(out, flags));
        return out[0];
    }

    @Override
    public void eventRecord(long event, long stream) {
        check("cuEventRecord", LibCuda.cuEventRecord(event, stream));
    }

    @Override
    public boolean eventQuery(long event) {
        int result = LibCuda.cuEventQuery(event);
        check("cuEventQuery", result == NOT_READY ? 0 : result);
        return result == 0;
    }

    @Override
    public void eventSynchronize(long event) {
        check("cuEventSynchronize", LibCuda.cuEventSynchronize(event));
    }

    @Override
    public float eventElapsedTime(long start, long end) {
        float[] out = new float[1];
        check("cuEventElapsedTime", LibCuda.cuEventElapsedTime(out, start, end));
        return out[0];
    }

    @Override
    public void eventDestroy(long event) {
        check("cuEventDestroy", LibCuda.cuEventDestroy_v2(event));
    }

    /** A {@code CUmemAllocationProp}, whose other fields must be zero. */
    private static int[] pinnedOn(int device) {
        return new int[] {PINNED, 0, LOCATION_DEVICE, device, 0, 0, 0, 0};
    }

    static long addressOf(ByteBuffer direct) {
        return Pointer.nativeValue(Native.getDirectBufferPointer(direct));
    }

    private static byte[] terminated(byte[] text) {
        return Arrays.copyOf(text, text.length + 1);
    }

    /** Links a class's native methods to the symbols of the same names. */
    static void bind(Class<?> symbols) {
        Native.register(symbols, NativeLibrary.getInstance("libcuda.so.1"));
    }

    static void check(String call, int result) {
        if (result != 0) {
            long[] name = new long[1];
            boolean named = LibCuda.cuGetErrorName(result, name) == 0;
            String error = named ? new Pointer(name[0]).getString(0) : "error " + result;
            throw new DriverException(result, call + " failed with " + error);
        }
    }
}
