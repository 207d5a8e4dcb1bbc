package dev.reprise.cuda;

import java.nio.ByteBuffer;

/**
 * The driver calls that Reprise makes itself. Each is the CUDA call of the same name with the prefix {@code cu}, and
 * shares its state with JCuda: the same contexts, per-thread context stacks, handles and addresses. Results are return
 * values, and a failure is a {@link DriverException}.
 *
 * <p>A provider on the system class path ({@link java.util.ServiceLoader}) takes the place of {@code libcuda}.
 */
public interface Driver {
    MemoryDriver memory();

    ArrayDriver arrays();

    GraphDriver graphs();

    ScanDriver scans();

    void init();

    int deviceGetCount();

    String deviceGetName(@Ordinal int device);

    int deviceGetAttribute(int attribute, @Ordinal int device);

    long ctxCreate(int flags, @Ordinal int device);

    void ctxDestroy(long context);

    long devicePrimaryCtxRetain(@Ordinal int device);

    void devicePrimaryCtxRelease(@Ordinal int device);

    void devicePrimaryCtxReset(@Ordinal int device);

    void devicePrimaryCtxSetFlags(@Ordinal int device, int flags);

    /** The two results of {@code cuDevicePrimaryCtxGetState}. */
    int devicePrimaryCtxGetFlags(@Ordinal int device);

    boolean devicePrimaryCtxIsActive(@Ordinal int device);

    @Ordinal
    int ctxGetDevice();

    /** Returns 0 if this thread has no context. */
    long ctxGetCurrent();

    void ctxSetCurrent(long context);

    void ctxPushCurrent(long context);

    long ctxPopCurrent();

    void ctxSynchronize();

    void ctxSetLimit(int limit, long value);

    void ctxSetCacheConfig(int config);

    void ctxEnablePeerAccess(long peer);

    /** The driver's own allocation and free of a byte, for the checks and the wait that they make during a capture. */
    void memAllocAndFree();

    /** Takes the first four fields of a {@code CUmemPoolProps}. */
    long memPoolCreate(int allocationType, int handleTypes, int locationType, @Ordinal int location);

    /** The {@code free} result of {@code cuMemGetInfo}. */
    long memGetFree();

    /** The minimum granularity of pinned device memory. */
    long memGetAllocationGranularity(@Ordinal int device);

    /** The address is only a hint. */
    long memAddressReserve(long bytes, long address);

    void memAddressFree(long address, long bytes);

    /** Creates pinned device memory. */
    long memCreate(long bytes, @Ordinal int device);

    void memRelease(long memory);

    /** Maps the whole of {@code memory}. */
    void memMap(long address, long bytes, long memory);

    /** Gives the device read and write access. */
    void memSetAccess(long address, long bytes, @Ordinal int device);

    void memUnmap(long address, long bytes);

    /** Pins the whole of a direct buffer, for every context. */
    void memHostRegister(ByteBuffer host);

    void memHostUnregister(ByteBuffer host);

    /** Copies to index {@code at} of a direct buffer. */
    void memcpyDtoHAsync(ByteBuffer host, int at, long address, long bytes, long stream);

    /** Copies from index {@code at} of a direct buffer. */
    void memcpyHtoDAsync(long address, ByteBuffer host, int at, long bytes, long stream);

    /** Takes PTX, a cubin or a fatbin. PTX need not end in a zero byte. */
    long moduleLoadData(byte[] image);

    /** As {@link #moduleLoadData}, with {@code CUjit_option}s whose values are integers. */
    long moduleLoadDataEx(byte[] image, int[] options, long[] values);

    void moduleUnload(long module);

    long moduleGetFunction(long module, String name);

    void funcSetAttribute(long function, int attribute, int value);

    void funcSetCacheConfig(long function, int config);

    long streamCreateWithPriority(int flags, int priority);

    void streamSynchronize(long stream);

    void streamWaitEvent(long stream, long event);

    boolean streamIsCapturing(long stream);

    void streamDestroy(long stream);

    long eventCreate(int flags);

    void eventRecord(long event, long stream);

    /** Whether the event is complete. */
    boolean eventQuery(long event);

    void eventSynchronize(long event);

    float eventElapsedTime(long start, long end);

    void eventDestroy(long event);
}
