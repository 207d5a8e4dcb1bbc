package dev.reprise.gpu.libcuda;

/** The symbols of {@code libcuda}, for JNA's direct mapping. Handles and addresses are longs. */
final class LibCuda {
    private LibCuda() {}

    static native int cuGetErrorName(int code, long[] name);

    static native int cuDeviceGetName(byte[] name, int length, int device);

    static native int cuInit(int flags);

    static native int cuDeviceGetCount(int[] count);

    static native int cuDeviceGetAttribute(int[] value, int attribute, int device);

    static native int cuCtxCreate_v2(long[] context, int flags, int device);

    static native int cuCtxDestroy_v2(long context);

    static native int cuDevicePrimaryCtxRetain(long[] context, int device);

    static native int cuDevicePrimaryCtxRelease_v2(int device);

    static native int cuDevicePrimaryCtxReset_v2(int device);

    static native int cuDevicePrimaryCtxSetFlags_v2(int device, int flags);

    static native int cuDevicePrimaryCtxGetState(int device, int[] flags, int[] active);

    static native int cuCtxGetDevice(int[] device);

    static native int cuCtxGetCurrent(long[] context);

    static native int cuCtxSetCurrent(long context);

    static native int cuCtxPushCurrent_v2(long context);

    static native int cuCtxPopCurrent_v2(long[] context);

    static native int cuCtxSynchronize();

    static native int cuCtxSetLimit(int limit, long value);

    static native int cuCtxSetCacheConfig(int config);

    static native int cuMemGetInfo_v2(long[] free, long[] total);

    static native int cuMemGetAllocationGranularity(long[] granularity, int[] properties, int option);

    static native int cuMemAddressReserve(long[] granted, long bytes, long alignment, long address, long flags);

    static native int cuMemAddressFree(long address, long bytes);

    static native int cuMemCreate(long[] memory, long bytes, int[] properties, long flags);

    static native int cuMemRelease(long memory);

    static native int cuMemMap(long address, long bytes, long offset, long memory, long flags);

    static native int cuMemSetAccess(long address, long bytes, int[] access, long count);

    static native int cuMemUnmap(long address, long bytes);

    static native int cuMemHostRegister_v2(long host, long bytes, int flags);

    static native int cuMemHostUnregister(long host);

    static native int cuMemcpyDtoHAsync_v2(long host, long address, long bytes, long stream);

    static native int cuMemcpyHtoDAsync_v2(long address, long host, long bytes, long stream);

    static native int cuMemsetD32Async(long address, int value, long count, long stream);

    static native int cuMemsetD2D32Async(long address, long pitch, int value, long width, long height, long stream);

    static native int cuModuleLoadData(long[] module, byte[] image);

    static native int cuModuleLoadDataEx(long[] module, byte[] image, int count, int[] options, long[] values);

    static native int cuModuleUnload(long module);

    static native int cuModuleGetFunction(long[] function, long module, byte[] name);

    static native int cuFuncSetAttribute(long function, int attribute, int value);

    static native int cuFuncSetCacheConfig(long function, int config);

    static native int cuStreamCreateWithPriority(long[] stream, int flags, int priority);

    static native int cuStreamSynchronize(long stream);

    static native int cuStreamDestroy_v2(long stream);

    static native int cuEventCreate(long[] event, int flags);

    static native int cuEventRecord(long event, long stream);

    static native int cuEventSynchronize(long event);

    static native int cuEventElapsedTime(float[] millis, long start, long end);

    static native int cuEventDestroy_v2(long event);

    static native int cuEventQuery(long event);

    static native int cuStreamWaitEvent(long stream, long event, int flags);

    static native int cuStreamIsCapturing(long stream, int[] status);

    static native int cuCtxEnablePeerAccess(long peer, int flags);

    static native int cuMemAlloc_v2(long[] address, long bytes);

    static native int cuMemFree_v2(long address);

    static native int cuMemPoolCreate(long[] pool, int[] properties);
}
