package dev.reprise.emulator.jcuda;

import static dev.reprise.emulator.device.Machine.machine;

import dev.reprise.emulator.base.Result;
import dev.reprise.emulator.device.Devices;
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

    private static Devices devices() {
        machine().devices.init(0);
        return machine().devices;
    }
}
