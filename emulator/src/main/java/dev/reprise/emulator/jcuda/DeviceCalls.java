package dev.reprise.emulator.jcuda;

import static dev.reprise.emulator.device.Machine.machine;
import static dev.reprise.emulator.jcuda.Pointers.ordinal;
import static dev.reprise.emulator.jcuda.Pointers.setHandle;

import dev.reprise.emulator.base.Result;
import dev.reprise.emulator.device.Devices;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HexFormat;
import jcuda.driver.CUdevice;
import jcuda.driver.CUdevice_attribute;
import jcuda.driver.CUresult;
import jcuda.driver.CUuuid;

/** Initialisation, error names and device queries. */
public final class DeviceCalls {
    private DeviceCalls() {}

    public static void cuInit(int flags) {
        machine().devices.init(flags);
    }

    public static void cuDriverGetVersion(int[] version) {
        version[0] = Devices.DRIVER_VERSION;
    }

    public static void cuGetErrorName(int error, String[] name) {
        String known = CUresult.stringFor(error);
        Result.INVALID_VALUE.unless(known.startsWith("CUDA_"), "no such result code");
        name[0] = known;
    }

    public static void cuGetErrorString(int error, String[] description) {
        cuGetErrorName(error, description);
        for (Result result : Result.values()) {
            if (result.code == error) {
                description[0] = result.description;
            }
        }
    }

    public static void cuDeviceGetCount(int[] count) {
        count[0] = machine().devices.count();
    }

    public static void cuDeviceGet(CUdevice device, int ordinal) {
        setHandle(device, machine().devices.check(ordinal));
    }

    public static void cuDeviceGetName(byte[] name, int length, CUdevice device) {
        byte[] text = machine().devices.name(ordinal(device)).getBytes(StandardCharsets.US_ASCII);
        Result.INVALID_VALUE.unless(length > 0 && length <= name.length, "the length does not fit the array");
        int copied = Math.min(text.length, length - 1);
        System.arraycopy(text, 0, name, 0, copied);
        name[copied] = 0;
    }

    public static void cuDeviceGetUuid(CUuuid uuid, CUdevice device) {
        Arrays.fill(uuid.bytes, (byte) (machine().devices.check(ordinal(device)) + 1));
    }

    public static void cuDeviceGetPCIBusId(String[] id, int length, CUdevice device) {
        int bus = machine().devices.attribute(CUdevice_attribute.CU_DEVICE_ATTRIBUTE_PCI_BUS_ID, ordinal(device));
        id[0] = "0000:" + HexFormat.of().withUpperCase().toHexDigits((byte) bus) + ":00.0";
    }

    public static void cuDeviceTotalMem(long[] bytes, CUdevice device) {
        bytes[0] = machine().devices.totalMemory(ordinal(device));
    }

    public static void cuDeviceGetAttribute(int[] value, int attribute, CUdevice device) {
        value[0] = machine().devices.attribute(attribute, ordinal(device));
    }

    public static void cuDeviceComputeCapability(int[] major, int[] minor, CUdevice device) {
        cuDeviceGetAttribute(major, CUdevice_attribute.CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, device);
        cuDeviceGetAttribute(minor, CUdevice_attribute.CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, device);
    }

    public static void cuDeviceCanAccessPeer(int[] can, CUdevice device, CUdevice peer) {
        can[0] = machine().peers.canAccess(ordinal(device), ordinal(peer));
    }
}
