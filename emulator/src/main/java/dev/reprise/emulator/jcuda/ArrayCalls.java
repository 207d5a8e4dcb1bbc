package dev.reprise.emulator.jcuda;

import static dev.reprise.emulator.device.Machine.machine;
import static dev.reprise.emulator.jcuda.Pointers.handle;
import static dev.reprise.emulator.jcuda.Pointers.setHandle;

import dev.reprise.cuda.ArrayShape;
import dev.reprise.emulator.base.Result;
import java.util.List;
import jcuda.driver.CUDA_ARRAY3D_DESCRIPTOR;
import jcuda.driver.CUDA_ARRAY_DESCRIPTOR;
import jcuda.driver.CUarray;
import jcuda.driver.CUmipmappedArray;
import jcuda.runtime.cudaArray;
import jcuda.runtime.cudaChannelFormatDesc;
import jcuda.runtime.cudaExtent;
import jcuda.runtime.cudaMipmappedArray;
import org.jspecify.annotations.Nullable;

/** Arrays and mipmapped arrays, in both APIs. */
public final class ArrayCalls {
    private ArrayCalls() {}

    public static void cuArrayCreate(CUarray array, CUDA_ARRAY_DESCRIPTOR d) {
        setHandle(array, machine().arrays.create(new ArrayShape(d.Width, d.Height, 0, d.Format, d.NumChannels, 0)));
    }

    public static void cuArray3DCreate(CUarray array, CUDA_ARRAY3D_DESCRIPTOR descriptor) {
        setHandle(array, machine().arrays.create(shape(descriptor)));
    }

    public static void cuArrayGetDescriptor(CUDA_ARRAY_DESCRIPTOR d, CUarray array) {
        ArrayShape shape = machine().arrays.shape(handle(array));
        d.Width = shape.width();
        d.Height = shape.height();
        d.Format = shape.format();
        d.NumChannels = shape.channels();
    }

    public static void cuArray3DGetDescriptor(CUDA_ARRAY3D_DESCRIPTOR d, CUarray array) {
        ArrayShape shape = machine().arrays.shape(handle(array));
        d.Width = shape.width();
        d.Height = shape.height();
        d.Depth = shape.depth();
        d.Format = shape.format();
        d.NumChannels = shape.channels();
        d.Flags = shape.flags();
    }

    public static void cuArrayDestroy(CUarray array) {
        machine().arrays.destroy(handle(array));
    }

    public static void cuMipmappedArrayCreate(CUmipmappedArray mipmap, CUDA_ARRAY3D_DESCRIPTOR descriptor, int levels) {
        setHandle(mipmap, machine().arrays.createMipmap(shape(descriptor), levels));
    }

    public static void cuMipmappedArrayGetLevel(CUarray array, CUmipmappedArray mipmap, int index) {
        setHandle(array, level(handle(mipmap), index));
    }

    public static void cuMipmappedArrayDestroy(CUmipmappedArray mipmap) {
        machine().arrays.destroyMipmap(handle(mipmap));
    }

    public static cudaChannelFormatDesc cudaCreateChannelDesc(int x, int y, int z, int w, int kind) {
        return new cudaChannelFormatDesc(x, y, z, w, kind);
    }

    public static void cudaMallocArray(
            cudaArray array, cudaChannelFormatDesc channels, long width, long height, int flags) {
        cudaMalloc3DArray(array, channels, new cudaExtent(width, height, 0), flags);
    }

    public static void cudaMalloc3DArray(
            cudaArray array, cudaChannelFormatDesc channels, cudaExtent extent, int flags) {
        setHandle(array, machine().arrays.create(Channels.shape(channels, extent, flags)));
    }

    /** JCuda passes the flags as the number of levels. */
    public static void cudaMallocMipmappedArray(
            cudaMipmappedArray mipmap, cudaChannelFormatDesc channels, cudaExtent extent, int levels, int flags) {
        setHandle(mipmap, machine().arrays.createMipmap(Channels.shape(channels, extent, 0), flags));
    }

    public static void cudaGetMipmappedArrayLevel(cudaArray array, cudaMipmappedArray mipmap, int index) {
        setHandle(array, level(handle(mipmap), index));
    }

    public static void cudaGetChannelDesc(cudaChannelFormatDesc channels, cudaArray array) {
        cudaArrayGetInfo(channels, null, null, array);
    }

    public static void cudaArrayGetInfo(
            @Nullable cudaChannelFormatDesc channels,
            @Nullable cudaExtent extent,
            int @Nullable [] flags,
            cudaArray array) {
        ArrayShape shape = machine().arrays.shape(handle(array));
        if (channels != null) {
            Channels.describe(shape.format(), shape.channels(), channels);
        }
        if (extent != null) {
            extent.width = shape.width();
            extent.height = shape.height();
            extent.depth = shape.depth();
        }
        if (flags != null) {
            flags[0] = shape.flags();
        }
    }

    public static void cudaFreeArray(cudaArray array) {
        if (handle(array) != 0) {
            machine().arrays.destroy(handle(array));
        }
    }

    public static void cudaFreeMipmappedArray(cudaMipmappedArray mipmap) {
        if (handle(mipmap) != 0) {
            machine().arrays.destroyMipmap(handle(mipmap));
        }
    }

    private static long level(long mipmap, int index) {
        List<Long> levels = machine().arrays.levels(mipmap);
        Result.INVALID_VALUE.unless(index >= 0 && index < levels.size(), "no such level");
        return levels.get(index);
    }

    private static ArrayShape shape(CUDA_ARRAY3D_DESCRIPTOR d) {
        return new ArrayShape(d.Width, d.Height, d.Depth, d.Format, d.NumChannels, d.Flags);
    }
}
