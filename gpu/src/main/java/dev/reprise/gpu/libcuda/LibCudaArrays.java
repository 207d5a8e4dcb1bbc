package dev.reprise.gpu.libcuda;

import org.jspecify.annotations.Nullable;

/** The symbols of {@code libcuda} about arrays, textures and surfaces. They are bound at the first call. */
final class LibCudaArrays {
    static {
        NativeDriver.bind(LibCudaArrays.class);
    }

    private LibCudaArrays() {}

    static native int cuArray3DCreate_v2(long[] array, long[] shape);

    static native int cuArray3DGetDescriptor_v2(long[] shape, long array);

    static native int cuArrayDestroy(long array);

    static native int cuMipmappedArrayCreate(long[] mipmap, long[] shape, int levels);

    static native int cuMipmappedArrayGetLevel(long[] array, long mipmap, int level);

    static native int cuMemcpy3DAsync_v2(long[] copy, long stream);

    static native int cuTexObjectCreate(long[] value, long[] resource, int[] sampler, long @Nullable [] view);

    static native int cuTexObjectGetResourceDesc(long[] resource, long value);

    static native int cuTexObjectGetTextureDesc(int[] sampler, long value);

    static native int cuTexObjectGetResourceViewDesc(long[] view, long value);

    static native int cuTexObjectDestroy(long value);

    static native int cuSurfObjectCreate(long[] value, long[] resource);

    static native int cuSurfObjectGetResourceDesc(long[] resource, long value);

    static native int cuSurfObjectDestroy(long value);
}
