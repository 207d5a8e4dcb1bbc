package dev.reprise.emulator.jcuda;

import static dev.reprise.emulator.device.Machine.machine;
import static dev.reprise.emulator.jcuda.Pointers.handle;
import static dev.reprise.emulator.jcuda.Pointers.ordinal;
import static dev.reprise.emulator.jcuda.Pointers.setHandle;

import dev.reprise.emulator.device.Streams;
import jcuda.driver.CUcontext;
import jcuda.driver.CUdevice;

/** Contexts. */
public final class ContextCalls {
    private ContextCalls() {}

    private static final int API_VERSION = 3020;

    public static void cuCtxCreate(CUcontext context, int flags, CUdevice device) {
        setHandle(context, machine().contexts.create(flags, ordinal(device)));
    }

    public static void cuCtxDestroy(CUcontext context) {
        machine().contexts.destroy(handle(context));
    }

    public static void cuDevicePrimaryCtxRetain(CUcontext context, CUdevice device) {
        setHandle(context, machine().contexts.retainPrimary(ordinal(device)));
    }

    public static void cuDevicePrimaryCtxRelease(CUdevice device) {
        machine().contexts.releasePrimary(ordinal(device));
    }

    public static void cuDevicePrimaryCtxReset(CUdevice device) {
        machine().contexts.resetPrimary(ordinal(device));
    }

    public static void cuDevicePrimaryCtxSetFlags(CUdevice device, int flags) {
        machine().contexts.setPrimaryFlags(ordinal(device), flags);
    }

    public static void cuDevicePrimaryCtxGetState(CUdevice device, int[] flags, int[] active) {
        flags[0] = machine().contexts.primaryFlags(ordinal(device));
        active[0] = machine().contexts.isPrimaryActive(ordinal(device)) ? 1 : 0;
    }

    public static void cuCtxPushCurrent(CUcontext context) {
        machine().contexts.push(handle(context));
    }

    public static void cuCtxPopCurrent(CUcontext context) {
        setHandle(context, machine().contexts.pop());
    }

    public static void cuCtxSetCurrent(CUcontext context) {
        machine().contexts.setCurrent(handle(context));
    }

    public static void cuCtxGetCurrent(CUcontext context) {
        setHandle(context, machine().contexts.currentHandle());
    }

    public static void cuCtxGetDevice(CUdevice device) {
        setHandle(device, machine().contexts.device());
    }

    public static void cuCtxGetFlags(int[] flags) {
        flags[0] = machine().contexts.flags();
    }

    public static void cuCtxGetApiVersion(CUcontext context, int[] version) {
        machine().contexts.resolve(handle(context));
        version[0] = API_VERSION;
    }

    public static void cuCtxSynchronize() {
        machine().contexts.synchronize();
    }

    public static void cuCtxGetLimit(long[] value, int limit) {
        value[0] = machine().contexts.limit(limit);
    }

    public static void cuCtxSetLimit(int limit, long value) {
        machine().contexts.setLimit(limit, value);
    }

    public static void cuCtxGetCacheConfig(int[] config) {
        config[0] = machine().contexts.cacheConfig();
    }

    public static void cuCtxSetCacheConfig(int config) {
        machine().contexts.setCacheConfig(config);
    }

    public static void cuCtxGetStreamPriorityRange(int[] least, int[] greatest) {
        machine().contexts.resolve(0);
        least[0] = 0;
        greatest[0] = Streams.GREATEST_PRIORITY;
    }

    public static void cuCtxEnablePeerAccess(CUcontext peer, int flags) {
        machine().peers.enable(handle(peer), flags);
    }

    public static void cuCtxDisablePeerAccess(CUcontext peer) {
        machine().peers.disable(handle(peer));
    }
}
