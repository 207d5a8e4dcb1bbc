package dev.reprise.gpu;

import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** The treatment of every call of every JCuda library. One that is not listed is refused. */
final class CallTable {
    private static final Map<String, Treatment> TABLE = new HashMap<>(512);

    static {
        put(Treatment.INIT, "cuInit");
        put(Treatment.CREATE_CONTEXT, "cuCtxCreate");
        put(Treatment.DESTROY_CONTEXT, "cuCtxDestroy");
        put(Treatment.RETAIN_PRIMARY, "cuDevicePrimaryCtxRetain");
        put(Treatment.RELEASE_PRIMARY, "cuDevicePrimaryCtxRelease");
        put(Treatment.RESET_PRIMARY, "cuDevicePrimaryCtxReset");
        put(Treatment.SET_PRIMARY_FLAGS, "cuDevicePrimaryCtxSetFlags");
        put(Treatment.PUSH_CONTEXT, "cuCtxPushCurrent");
        put(Treatment.POP_CONTEXT, "cuCtxPopCurrent");
        put(Treatment.SET_CONTEXT, "cuCtxSetCurrent");
        put(Treatment.SET_LIMIT, "cuCtxSetLimit");
        put(Treatment.SET_CONTEXT_CACHE, "cuCtxSetCacheConfig");

        put(Treatment.ALLOCATE, "cuMemAlloc");
        put(Treatment.ALLOCATE_PITCH, "cuMemAllocPitch");
        put(Treatment.FREE, "cuMemFree cuMemFreeAsync");
        put(Treatment.MEMORY_INFO, "cuMemGetInfo");
        put(Treatment.ADDRESS_RANGE, "cuMemGetAddressRange");
        put(Treatment.POINTER_ATTRIBUTE, "cuPointerGetAttribute");
        put(Treatment.POINTER_ATTRIBUTES, "cuPointerGetAttributes");

        put(Treatment.LOAD_FILE, "cuModuleLoad");
        put(Treatment.LOAD_BYTES, "cuModuleLoadData cuModuleLoadFatBinary");
        put(Treatment.LOAD_WITH_OPTIONS, "cuModuleLoadDataEx");
        put(Treatment.LOAD_WITH_JIT_OPTIONS, "cuModuleLoadDataJIT");
        put(Treatment.GET_FUNCTION, "cuModuleGetFunction");
        put(Treatment.SET_FUNCTION_ATTRIBUTE, "cuFuncSetAttribute");
        put(Treatment.SET_FUNCTION_CACHE, "cuFuncSetCacheConfig");

        put(Treatment.CREATE_STREAM, "cuStreamCreate cuStreamCreateWithPriority");
        put(Treatment.CREATE_EVENT, "cuEventCreate");
        put(Treatment.RECORD_EVENT, "cuEventRecord cuEventRecordWithFlags");
        put(Treatment.ELAPSED_TIME, "cuEventElapsedTime");
        put(Treatment.DESTROY, "cuModuleUnload cuStreamDestroy cuEventDestroy");

        // Queries.
        put(Treatment.HARMLESS, """
                cuGetErrorName cuGetErrorString cuDriverGetVersion cuModuleGetLoadingMode cuDeviceGet cuDeviceGetCount
                cuDeviceGetName cuDeviceGetUuid cuDeviceGetLuid cuDeviceComputeCapability cuDeviceTotalMem
                cuDeviceGetProperties cuDeviceGetAttribute cuDeviceGetTexture1DLinearMaxWidth cuDeviceGetByPCIBusId
                cuDeviceGetPCIBusId cuDeviceCanAccessPeer cuDeviceGetP2PAttribute cuDevicePrimaryCtxGetState
                cuCtxGetDevice cuCtxGetFlags cuCtxGetLimit cuCtxGetCacheConfig cuCtxGetSharedMemConfig
                cuCtxGetApiVersion cuCtxGetStreamPriorityRange cuFuncGetAttribute cuMemGetAllocationGranularity
                cuStreamGetPriority cuStreamGetFlags cuStreamGetAttribute cuStreamIsCapturing
                cuOccupancyMaxActiveBlocksPerMultiprocessor cuOccupancyMaxActiveBlocksPerMultiprocessorWithFlags
                cuOccupancyAvailableDynamicSMemPerBlock cuOccupancyMaxPotentialBlockSize
                cuOccupancyMaxPotentialBlockSizeWithFlags""");
        // Work, which a checkpoint waits for.
        put(Treatment.HARMLESS, """
                cuLaunchKernel cuLaunchCooperativeKernel cuCtxSynchronize cuStreamSynchronize cuStreamQuery
                cuStreamWaitEvent cuStreamWriteValue32 cuStreamWriteValue64 cuEventSynchronize cuEventQuery
                cuMemcpy cuMemcpyAsync cuMemcpyPeer cuMemcpyPeerAsync cuMemcpyHtoD cuMemcpyHtoDAsync cuMemcpyDtoH
                cuMemcpyDtoHAsync cuMemcpyDtoD cuMemcpyDtoDAsync cuMemcpy2D cuMemcpy2DUnaligned cuMemcpy2DAsync
                cuMemcpy3D cuMemcpy3DAsync cuMemsetD8 cuMemsetD16 cuMemsetD32 cuMemsetD8Async cuMemsetD16Async
                cuMemsetD32Async cuMemsetD2D8 cuMemsetD2D16 cuMemsetD2D32 cuMemsetD2D8Async cuMemsetD2D16Async
                cuMemsetD2D32Async""");
        // No effect on results. The size of shared memory banks has been fixed since Maxwell.
        put(Treatment.HARMLESS, """
                cuProfilerStart cuProfilerStop cuCtxResetPersistingL2Cache cuCtxSetSharedMemConfig
                cuFuncSetSharedMemConfig""");
        // Uses of things whose creation is refused.
        put(Treatment.HARMLESS, """
                cuMemHostGetDevicePointer cuMemHostGetFlags cuMemPrefetchAsync cuMemAdvise cuMemRangeGetAttribute
                cuMemRangeGetAttributes cuStreamAttachMemAsync cuArrayGetDescriptor cuArray3DGetDescriptor
                cuMipmappedArrayGetLevel cuMemcpyDtoA cuMemcpyAtoD cuMemcpyHtoA cuMemcpyAtoH cuMemcpyAtoA
                cuMemcpyHtoAAsync cuMemcpyAtoHAsync cuTexObjectGetResourceDesc cuTexObjectGetTextureDesc
                cuTexObjectGetResourceViewDesc cuSurfObjectGetResourceDesc cuLinkAddData cuLinkAddFile cuLinkComplete
                nvrtcVersion nvrtcGetErrorString nvrtcCompileProgram nvrtcGetPTX nvrtcGetPTXSize nvrtcGetCUBIN
                nvrtcGetCUBINSize nvrtcGetProgramLog nvrtcGetProgramLogSize nvrtcAddNameExpression
                nvrtcGetLoweredName""");
        put(Treatment.HARMLESS_INDIRECT, """
                cuCtxGetCurrent cuStreamGetCtx cuFuncGetModule cuMemcpy3DPeer cuMemcpy3DPeerAsync
                cuLaunchCooperativeKernelMultiDevice""");

        put(Treatment.REFUSED_WHILE_ALIVE, """
                cuMemAllocHost cuMemHostAlloc cuMemHostRegister cuMemAllocManaged cuMemAllocAsync cuArrayCreate
                cuArray3DCreate cuMipmappedArrayCreate cuTexObjectCreate cuSurfObjectCreate cuLinkCreate
                nvrtcCreateProgram""");
        put(Treatment.LIFTS, """
                cuMemFreeHost cuMemHostUnregister cuArrayDestroy cuMipmappedArrayDestroy cuTexObjectDestroy
                cuSurfObjectDestroy cuLinkDestroy nvrtcDestroyProgram""");
        put(Treatment.LOOK_INTO_MODULE, "cuModuleGetGlobal cuModuleGetTexRef cuModuleGetSurfRef");
        put(Treatment.ENABLE_PEER, "cuCtxEnablePeerAccess");
        put(Treatment.RUNTIME_ENABLE_PEER, "cudaDeviceEnablePeerAccess");
        put(Treatment.RUNTIME_FREE, "cudaFree");
        put(Treatment.RUNTIME_RESET, "cudaDeviceReset cudaThreadExit");
    }

    private CallTable() {}

    static Treatment treatment(String call) {
        return TABLE.getOrDefault(call, Treatment.REFUSED);
    }

    static Set<String> listed() {
        return Collections.unmodifiableSet(TABLE.keySet());
    }

    private static void put(Treatment treatment, String calls) {
        for (String call : calls.replace('\n', ' ').split(" ", -1)) {
            TABLE.put(call, treatment);
        }
    }
}
