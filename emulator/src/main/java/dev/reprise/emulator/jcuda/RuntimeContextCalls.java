package dev.reprise.emulator.jcuda;

import static dev.reprise.emulator.device.Machine.machine;

/** The runtime API's calls on the current context. */
public final class RuntimeContextCalls {
    private RuntimeContextCalls() {}

    public static void cudaDeviceSynchronize() {
        machine().contexts.synchronize();
    }

    public static void cudaThreadSynchronize() {
        cudaDeviceSynchronize();
    }

    public static void cudaDeviceSetLimit(int limit, long value) {
        machine().contexts.setLimit(limit, value);
    }

    public static void cudaDeviceGetLimit(long[] value, int limit) {
        value[0] = machine().contexts.limit(limit);
    }

    public static void cudaDeviceSetCacheConfig(int config) {
        machine().contexts.setCacheConfig(config);
    }

    public static void cudaDeviceGetCacheConfig(int[] config) {
        config[0] = machine().contexts.cacheConfig();
    }

    public static void cudaDeviceGetStreamPriorityRange(int[] least, int[] greatest) {
        ContextCalls.cuCtxGetStreamPriorityRange(least, greatest);
    }

    public static void cudaDeviceEnablePeerAccess(int peer, int flags) {
        machine().peers.enable(machine().runtime.start(peer), flags);
    }

    public static void cudaDeviceDisablePeerAccess(int peer) {
        machine().peers.disable(machine().runtime.start(peer));
    }
}
