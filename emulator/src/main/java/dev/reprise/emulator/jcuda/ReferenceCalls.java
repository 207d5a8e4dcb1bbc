package dev.reprise.emulator.jcuda;

import static dev.reprise.emulator.device.Machine.machine;
import static dev.reprise.emulator.jcuda.Pointers.address;
import static dev.reprise.emulator.jcuda.Pointers.handle;
import static dev.reprise.emulator.jcuda.Pointers.setAddress;
import static dev.reprise.emulator.jcuda.Pointers.setHandle;

import dev.reprise.cuda.ReferenceSetting;
import dev.reprise.cuda.TextureSpec;
import dev.reprise.emulator.device.References;
import java.util.Arrays;
import jcuda.NativePointerObject;
import jcuda.driver.CUDA_ARRAY_DESCRIPTOR;
import jcuda.driver.CUarray;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUmipmappedArray;
import jcuda.driver.CUmodule;
import jcuda.driver.CUsurfref;
import jcuda.driver.CUtexref;

/** Texture and surface references. */
public final class ReferenceCalls {
    private ReferenceCalls() {}

    public static void cuModuleGetTexRef(CUtexref reference, CUmodule module, String name) {
        setHandle(reference, machine().arrays.references.lookUp(handle(module), name, false));
    }

    public static void cuModuleGetSurfRef(CUsurfref reference, CUmodule module, String name) {
        setHandle(reference, machine().arrays.references.lookUp(handle(module), name, true));
    }

    public static void cuTexRefSetArray(CUtexref reference, CUarray array, int flags) {
        set(reference, ReferenceSetting.ARRAY, handle(array), flags);
    }

    public static void cuTexRefSetMipmappedArray(CUtexref reference, CUmipmappedArray mipmap, int flags) {
        set(reference, ReferenceSetting.MIPMAP, handle(mipmap), flags);
    }

    public static void cuSurfRefSetArray(CUsurfref reference, CUarray array, int flags) {
        set(reference, ReferenceSetting.SURFACE_ARRAY, handle(array), flags);
    }

    public static void cuTexRefSetAddress(long[] offset, CUtexref reference, CUdeviceptr memory, long bytes) {
        set(reference, ReferenceSetting.ADDRESS, address(memory), bytes);
        offset[0] = References.offsetOf(address(memory));
    }

    public static void cuTexRefSetAddress2D(
            CUtexref reference, CUDA_ARRAY_DESCRIPTOR d, CUdeviceptr memory, long pitch) {
        set(reference, ReferenceSetting.ADDRESS_2D, d.Width, d.Height, d.Format, d.NumChannels, address(memory), pitch);
    }

    public static void cuTexRefSetFormat(CUtexref reference, int format, int channels) {
        set(reference, ReferenceSetting.FORMAT, format, channels);
    }

    public static void cuTexRefSetAddressMode(CUtexref reference, int axis, int mode) {
        set(reference, ReferenceSetting.ADDRESS_MODE, axis, mode);
    }

    public static void cuTexRefSetFilterMode(CUtexref reference, int mode) {
        set(reference, ReferenceSetting.FILTER_MODE, mode);
    }

    public static void cuTexRefSetFlags(CUtexref reference, int flags) {
        set(reference, ReferenceSetting.FLAGS, flags);
    }

    public static void cuTexRefSetMaxAnisotropy(CUtexref reference, int most) {
        set(reference, ReferenceSetting.MAX_ANISOTROPY, most);
    }

    public static void cuTexRefSetMipmapFilterMode(CUtexref reference, int mode) {
        set(reference, ReferenceSetting.MIPMAP_FILTER_MODE, mode);
    }

    public static void cuTexRefSetMipmapLevelBias(CUtexref reference, float bias) {
        set(reference, ReferenceSetting.MIPMAP_LEVEL_BIAS, bits(bias));
    }

    public static void cuTexRefSetMipmapLevelClamp(CUtexref reference, float least, float most) {
        set(reference, ReferenceSetting.MIPMAP_LEVEL_CLAMP, bits(least, most));
    }

    public static void cuTexRefSetBorderColor(CUtexref reference, float[] color) {
        set(reference, ReferenceSetting.BORDER_COLOR, bits(Arrays.copyOf(color, 4)));
    }

    public static void cuTexRefGetArray(CUarray array, CUtexref reference) {
        setHandle(array, machine().arrays.references.source(handle(reference), TextureSpec.ARRAY));
    }

    public static void cuSurfRefGetArray(CUarray array, CUsurfref reference) {
        setHandle(array, machine().arrays.references.source(handle(reference), TextureSpec.ARRAY));
    }

    public static void cuTexRefGetMipmappedArray(CUmipmappedArray mipmap, CUtexref reference) {
        setHandle(mipmap, machine().arrays.references.source(handle(reference), TextureSpec.MIPMAP));
    }

    public static void cuTexRefGetAddress(CUdeviceptr memory, CUtexref reference) {
        setAddress(
                memory, machine().arrays.references.source(handle(reference), TextureSpec.LINEAR, TextureSpec.PITCHED));
    }

    public static void cuTexRefGetFormat(int[] format, int[] channels, CUtexref reference) {
        long[] both = machine().arrays.references.format(handle(reference));
        format[0] = (int) both[0];
        channels[0] = (int) both[1];
    }

    public static void cuTexRefGetAddressMode(int[] mode, CUtexref reference, int axis) {
        mode[0] = machine().arrays.references.get(handle(reference), ReferenceSetting.ADDRESS_MODE, axis);
    }

    public static void cuTexRefGetFilterMode(int[] mode, CUtexref reference) {
        mode[0] = machine().arrays.references.get(handle(reference), ReferenceSetting.FILTER_MODE, 0);
    }

    public static void cuTexRefGetFlags(int[] flags, CUtexref reference) {
        flags[0] = machine().arrays.references.get(handle(reference), ReferenceSetting.FLAGS, 0);
    }

    public static void cuTexRefGetMaxAnisotropy(int[] most, CUtexref reference) {
        most[0] = machine().arrays.references.get(handle(reference), ReferenceSetting.MAX_ANISOTROPY, 0);
    }

    public static void cuTexRefGetMipmapFilterMode(int[] mode, CUtexref reference) {
        mode[0] = machine().arrays.references.get(handle(reference), ReferenceSetting.MIPMAP_FILTER_MODE, 0);
    }

    private static void set(NativePointerObject reference, ReferenceSetting setting, long... arguments) {
        machine().arrays.references.set(handle(reference), setting, arguments);
    }

    private static long[] bits(float... reals) {
        long[] bits = new long[reals.length];
        Arrays.setAll(bits, i -> Float.floatToRawIntBits(reals[i]));
        return bits;
    }
}
