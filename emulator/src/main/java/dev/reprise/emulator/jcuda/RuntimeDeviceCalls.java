package dev.reprise.emulator.jcuda;

import static dev.reprise.emulator.device.Machine.machine;
import static jcuda.runtime.cudaDeviceAttr.cudaDevAttrCanMapHostMemory;
import static jcuda.runtime.cudaDeviceAttr.cudaDevAttrComputeCapabilityMajor;
import static jcuda.runtime.cudaDeviceAttr.cudaDevAttrComputeCapabilityMinor;
import static jcuda.runtime.cudaDeviceAttr.cudaDevAttrConcurrentManagedAccess;
import static jcuda.runtime.cudaDeviceAttr.cudaDevAttrManagedMemory;
import static jcuda.runtime.cudaDeviceAttr.cudaDevAttrMaxBlockDimX;
import static jcuda.runtime.cudaDeviceAttr.cudaDevAttrMaxGridDimX;
import static jcuda.runtime.cudaDeviceAttr.cudaDevAttrMaxSharedMemoryPerBlock;
import static jcuda.runtime.cudaDeviceAttr.cudaDevAttrMaxThreadsPerBlock;
import static jcuda.runtime.cudaDeviceAttr.cudaDevAttrMaxThreadsPerMultiProcessor;
import static jcuda.runtime.cudaDeviceAttr.cudaDevAttrMultiProcessorCount;
import static jcuda.runtime.cudaDeviceAttr.cudaDevAttrTextureAlignment;
import static jcuda.runtime.cudaDeviceAttr.cudaDevAttrTexturePitchAlignment;
import static jcuda.runtime.cudaDeviceAttr.cudaDevAttrUnifiedAddressing;
import static jcuda.runtime.cudaDeviceAttr.cudaDevAttrWarpSize;

import dev.reprise.emulator.base.Result;
import dev.reprise.emulator.device.Devices;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import jcuda.runtime.JCuda;
import jcuda.runtime.cudaDeviceProp;
import jcuda.runtime.cudaError;

/** The runtime API's devices and errors. Unlike its other calls, these start no context. */
public final class RuntimeDeviceCalls {
    private static final int RUNTIME_VERSION = 12060;

    private RuntimeDeviceCalls() {}

    public static int cudaGetLastError() {
        return machine().runtime.lastError(true);
    }

    public static int cudaPeekAtLastError() {
        return machine().runtime.lastError(false);
    }

    public static String cudaGetErrorName(int error) {
        return cudaError.stringFor(error);
    }

    public static String cudaGetErrorString(int error) {
        String[] description = new String[1];
        DeviceCalls.cuGetErrorString(error, description);
        return description[0];
    }

    public static void cudaDriverGetVersion(int[] version) {
        version[0] = Devices.DRIVER_VERSION;
    }

    public static void cudaRuntimeGetVersion(int[] version) {
        version[0] = RUNTIME_VERSION;
    }

    public static void cudaGetDeviceCount(int[] count) {
        count[0] = devices().count();
    }

    public static void cudaGetDevice(int[] device) {
        device[0] = machine().runtime.device();
    }

    public static void cudaSetDevice(int device) {
        machine().runtime.prefer(device);
        machine().contexts.setCurrent(machine().runtime.start(device));
    }

    public static void cudaSetValidDevices(int[] devices, int count) {
        Result.INVALID_VALUE.unless(count >= 0 && count <= devices().count(), "the list is too long");
        machine().runtime.prefer(count == 0 ? 0 : devices[0]);
    }

    public static void cudaSetDeviceFlags(int flags) {
        machine().contexts.setPrimaryFlags(machine().runtime.device(), flags);
    }

    public static void cudaDeviceReset() {
        machine().contexts.resetPrimary(machine().runtime.device());
    }

    public static void cudaThreadExit() {
        cudaDeviceReset();
    }

    public static void cudaDeviceGetAttribute(int[] value, int attribute, int device) {
        value[0] = devices().attribute(attribute, device);
    }

    public static void cudaDeviceCanAccessPeer(int[] can, int device, int peer) {
        can[0] = machine().peers.canAccess(devices().check(device), peer);
    }

    public static void cudaGetDeviceFlags(int[] flags) {
        // The runtime always maps host memory.
        flags[0] = machine().contexts.primaryFlags(machine().runtime.device()) | JCuda.cudaDeviceMapHost;
    }

    /** The properties that programs size their work by. */
    public static void cudaGetDeviceProperties(cudaDeviceProp properties, int device) {
        byte[] name = devices().name(device).getBytes(StandardCharsets.US_ASCII);
        System.arraycopy(name, 0, properties.name, 0, name.length);
        IntUnaryOperator attribute = number -> devices().attribute(number, device);
        properties.totalGlobalMem = devices().totalMemory(device);
        properties.maxThreadsPerBlock = attribute.applyAsInt(cudaDevAttrMaxThreadsPerBlock);
        Arrays.setAll(properties.maxThreadsDim, axis -> attribute.applyAsInt(cudaDevAttrMaxBlockDimX + axis));
        Arrays.setAll(properties.maxGridSize, axis -> attribute.applyAsInt(cudaDevAttrMaxGridDimX + axis));
        properties.sharedMemPerBlock = attribute.applyAsInt(cudaDevAttrMaxSharedMemoryPerBlock);
        properties.warpSize = attribute.applyAsInt(cudaDevAttrWarpSize);
        properties.multiProcessorCount = attribute.applyAsInt(cudaDevAttrMultiProcessorCount);
        properties.maxThreadsPerMultiProcessor = attribute.applyAsInt(cudaDevAttrMaxThreadsPerMultiProcessor);
        properties.canMapHostMemory = attribute.applyAsInt(cudaDevAttrCanMapHostMemory);
        properties.unifiedAddressing = attribute.applyAsInt(cudaDevAttrUnifiedAddressing);
        properties.managedMemory = attribute.applyAsInt(cudaDevAttrManagedMemory);
        properties.concurrentManagedAccess = attribute.applyAsInt(cudaDevAttrConcurrentManagedAccess);
        properties.textureAlignment = attribute.applyAsInt(cudaDevAttrTextureAlignment);
        properties.texturePitchAlignment = attribute.applyAsInt(cudaDevAttrTexturePitchAlignment);
        properties.major = attribute.applyAsInt(cudaDevAttrComputeCapabilityMajor);
        properties.minor = attribute.applyAsInt(cudaDevAttrComputeCapabilityMinor);
    }

    private static Devices devices() {
        machine().devices.init(0);
        return machine().devices;
    }
}
