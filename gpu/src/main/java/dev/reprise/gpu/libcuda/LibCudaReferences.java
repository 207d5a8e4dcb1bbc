package dev.reprise.gpu.libcuda;

import dev.reprise.cuda.ReferenceSetting;

/** The symbols about texture and surface references. They are deprecated, so only programs that use them bind them. */
final class LibCudaReferences {
    static {
        NativeDriver.bind(LibCudaReferences.class);
    }

    private LibCudaReferences() {}

    static int set(long reference, ReferenceSetting setting, long[] a) {
        return switch (setting) {
            case ARRAY -> cuTexRefSetArray(reference, a[0], (int) a[1]);
            case MIPMAP -> cuTexRefSetMipmappedArray(reference, a[0], (int) a[1]);
            case SURFACE_ARRAY -> cuSurfRefSetArray(reference, a[0], (int) a[1]);
            case ADDRESS -> cuTexRefSetAddress_v2(new long[1], reference, a[0], a[1]);
            case ADDRESS_2D ->
                cuTexRefSetAddress2D_v3(
                        reference, new long[] {a[0], a[1], NativeArrayDriver.pair(a[2], a[3])}, a[4], a[5]);
            case FORMAT -> cuTexRefSetFormat(reference, (int) a[0], (int) a[1]);
            case ADDRESS_MODE -> cuTexRefSetAddressMode(reference, (int) a[0], (int) a[1]);
            case FILTER_MODE -> cuTexRefSetFilterMode(reference, (int) a[0]);
            case FLAGS -> cuTexRefSetFlags(reference, (int) a[0]);
            case MAX_ANISOTROPY -> cuTexRefSetMaxAnisotropy(reference, (int) a[0]);
            case MIPMAP_FILTER_MODE -> cuTexRefSetMipmapFilterMode(reference, (int) a[0]);
            case MIPMAP_LEVEL_BIAS -> cuTexRefSetMipmapLevelBias(reference, real(a[0]));
            case MIPMAP_LEVEL_CLAMP -> cuTexRefSetMipmapLevelClamp(reference, real(a[0]), real(a[1]));
            case BORDER_COLOR ->
                cuTexRefSetBorderColor(reference, new float[] {real(a[0]), real(a[1]), real(a[2]), real(a[3])});
        };
    }

    private static float real(long bits) {
        return Float.intBitsToFloat((int) bits);
    }

    static native int cuModuleGetTexRef(long[] reference, long module, byte[] name);

    static native int cuModuleGetSurfRef(long[] reference, long module, byte[] name);

    static native int cuTexRefGetFormat(int[] format, int[] channels, long reference);

    static native int cuTexRefSetArray(long reference, long array, int flags);

    static native int cuTexRefSetMipmappedArray(long reference, long mipmap, int flags);

    static native int cuSurfRefSetArray(long reference, long array, int flags);

    static native int cuTexRefSetAddress_v2(long[] offset, long reference, long address, long bytes);

    static native int cuTexRefSetAddress2D_v3(long reference, long[] shape, long address, long pitch);

    static native int cuTexRefSetFormat(long reference, int format, int channels);

    static native int cuTexRefSetAddressMode(long reference, int axis, int mode);

    static native int cuTexRefSetFilterMode(long reference, int mode);

    static native int cuTexRefSetFlags(long reference, int flags);

    static native int cuTexRefSetMaxAnisotropy(long reference, int most);

    static native int cuTexRefSetMipmapFilterMode(long reference, int mode);

    static native int cuTexRefSetMipmapLevelBias(long reference, float bias);

    static native int cuTexRefSetMipmapLevelClamp(long reference, float least, float most);

    static native int cuTexRefSetBorderColor(long reference, float[] color);
}
