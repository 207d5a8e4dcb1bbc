package dev.reprise.suite.programs;

import static dev.reprise.suite.programs.Cuda.launch;
import static dev.reprise.suite.programs.Cuda.ok;
import static jcuda.driver.CUaddress_mode.CU_TR_ADDRESS_MODE_CLAMP;
import static jcuda.driver.CUarray_format.CU_AD_FORMAT_BC1_UNORM;
import static jcuda.driver.CUarray_format.CU_AD_FORMAT_BC7_UNORM;
import static jcuda.driver.CUarray_format.CU_AD_FORMAT_FLOAT;
import static jcuda.driver.CUarray_format.CU_AD_FORMAT_SIGNED_INT32;
import static jcuda.driver.CUarray_format.CU_AD_FORMAT_SIGNED_INT8;
import static jcuda.driver.CUarray_format.CU_AD_FORMAT_UNORM_INT8X4;
import static jcuda.driver.CUarray_format.CU_AD_FORMAT_UNSIGNED_INT32;
import static jcuda.driver.CUarray_format.CU_AD_FORMAT_UNSIGNED_INT8;
import static jcuda.driver.CUfilter_mode.CU_TR_FILTER_MODE_POINT;
import static jcuda.driver.CUmemorytype.CU_MEMORYTYPE_ARRAY;
import static jcuda.driver.CUmemorytype.CU_MEMORYTYPE_HOST;
import static jcuda.driver.CUresourcetype.CU_RESOURCE_TYPE_ARRAY;
import static jcuda.driver.CUresourcetype.CU_RESOURCE_TYPE_LINEAR;
import static jcuda.driver.CUresourcetype.CU_RESOURCE_TYPE_PITCH2D;
import static jcuda.driver.JCudaDriver.cuArray3DCreate;
import static jcuda.driver.JCudaDriver.cuArray3DGetDescriptor;
import static jcuda.driver.JCudaDriver.cuMemFree;
import static jcuda.driver.JCudaDriver.cuMemcpy3D;
import static jcuda.driver.JCudaDriver.cuMemcpyDtoH;
import static jcuda.driver.JCudaDriver.cuMemcpyHtoD;
import static jcuda.driver.JCudaDriver.cuMipmappedArrayGetLevel;
import static jcuda.driver.JCudaDriver.cuSurfObjectCreate;
import static jcuda.driver.JCudaDriver.cuTexObjectCreate;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Random;
import jcuda.NativePointerObject;
import jcuda.Pointer;
import jcuda.driver.CUDA_ARRAY3D_DESCRIPTOR;
import jcuda.driver.CUDA_MEMCPY3D;
import jcuda.driver.CUDA_RESOURCE_DESC;
import jcuda.driver.CUDA_TEXTURE_DESC;
import jcuda.driver.CUarray;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUfunction;
import jcuda.driver.CUmipmappedArray;
import jcuda.driver.CUsurfObject;
import jcuda.driver.CUtexObject;

/** The steps that the programs about arrays and textures share. */
final class Texels {
    /** As in {@code textures.cu}. */
    enum Geometry {
        LINEAR(0),
        LINE(1),
        PLANE(2),
        VOLUME(3),
        LINES(4),
        PLANES(5),
        LEVELS(6),
        CUBE(7);

        final int code;

        Geometry(int code) {
            this.code = code;
        }
    }

    static final int FLOAT = CU_AD_FORMAT_FLOAT;
    static final int INT = CU_AD_FORMAT_SIGNED_INT32;

    /** JCuda has no name for this address mode. */
    static final int BORDER = 3;

    private Texels() {}

    static CUDA_ARRAY3D_DESCRIPTOR shape(long width, long height, long depth, int format, int channels, int flags) {
        CUDA_ARRAY3D_DESCRIPTOR shape = new CUDA_ARRAY3D_DESCRIPTOR();
        shape.Width = width;
        shape.Height = height;
        shape.Depth = depth;
        shape.Format = format;
        shape.NumChannels = channels;
        shape.Flags = flags;
        return shape;
    }

    /** Filled by {@link #fill}. */
    static CUarray array(long width, long height, long depth, int format, int channels, int flags) {
        CUarray array = new CUarray();
        ok(cuArray3DCreate(array, shape(width, height, depth, format, channels, flags)));
        fill(array, width + height + format);
        return array;
    }

    static CUarray level(CUmipmappedArray mipmap, int index) {
        CUarray level = new CUarray();
        ok(cuMipmappedArrayGetLevel(level, mipmap, index));
        return level;
    }

    /** With random bytes; but floats are small whole numbers, of which a filter gives exact results. */
    static void fill(CUarray array, long seed) {
        CUDA_MEMCPY3D copy = whole(array);
        byte[] bytes = random(seed, size(copy), shapeOf(array).Format == FLOAT);
        copy.srcMemoryType = CU_MEMORYTYPE_HOST;
        copy.srcHost = Pointer.to(bytes);
        ok(cuMemcpy3D(copy));
    }

    /** Device memory that holds such floats. */
    static CUdeviceptr floats(int count) {
        CUdeviceptr memory = Cuda.counting(count);
        ok(cuMemcpyHtoD(memory, Pointer.to(random(count, count * 4, true)), count * 4L));
        return memory;
    }

    /** Its shape and a digest of its contents. */
    static String describe(CUarray array) {
        CUDA_MEMCPY3D copy = whole(array);
        byte[] bytes = new byte[size(copy)];
        copy.dstMemoryType = CU_MEMORYTYPE_HOST;
        copy.dstHost = Pointer.to(bytes);
        ok(cuMemcpy3D(copy));
        CUDA_ARRAY3D_DESCRIPTOR shape = shapeOf(array);
        return "%dx%dx%d of %d x 0x%x, flags %d, %x"
                .formatted(
                        shape.Width,
                        shape.Height,
                        shape.Depth,
                        shape.NumChannels,
                        shape.Format,
                        shape.Flags,
                        Arrays.hashCode(bytes));
    }

    /** A copy of an array to itself, for the caller to change one end of. */
    static CUDA_MEMCPY3D whole(CUarray array) {
        CUDA_ARRAY3D_DESCRIPTOR shape = shapeOf(array);
        int channelBytes =
                switch (shape.Format) {
                    case CU_AD_FORMAT_UNSIGNED_INT8, CU_AD_FORMAT_SIGNED_INT8, CU_AD_FORMAT_UNORM_INT8X4 -> 1;
                    case CU_AD_FORMAT_UNSIGNED_INT32, INT, FLOAT -> 4;
                    default -> 2;
                };
        CUDA_MEMCPY3D copy = new CUDA_MEMCPY3D();
        copy.srcMemoryType = copy.dstMemoryType = CU_MEMORYTYPE_ARRAY;
        copy.srcArray = copy.dstArray = array;
        copy.srcPitch = copy.dstPitch = copy.WidthInBytes = shape.Width * shape.NumChannels * channelBytes;
        copy.srcHeight = copy.dstHeight = copy.Height = Math.max(1, shape.Height);
        copy.Depth = Math.max(1, shape.Depth);
        if (shape.Format == CU_AD_FORMAT_BC1_UNORM || shape.Format == CU_AD_FORMAT_BC7_UNORM) {
            int blockBytes = shape.Format == CU_AD_FORMAT_BC1_UNORM ? 8 : 16;
            copy.srcPitch = copy.dstPitch = copy.WidthInBytes = (shape.Width + 3) / 4 * blockBytes;
            copy.srcHeight = copy.dstHeight = copy.Height = (shape.Height + 3) / 4;
        }
        return copy;
    }

    static CUDA_RESOURCE_DESC over(CUarray array) {
        CUDA_RESOURCE_DESC resource = new CUDA_RESOURCE_DESC();
        resource.resType = CU_RESOURCE_TYPE_ARRAY;
        resource.array_hArray = array;
        return resource;
    }

    /** As floats. */
    static CUDA_RESOURCE_DESC over(CUdeviceptr memory, int count) {
        CUDA_RESOURCE_DESC resource = new CUDA_RESOURCE_DESC();
        resource.resType = CU_RESOURCE_TYPE_LINEAR;
        resource.linear_devPtr = memory;
        resource.linear_format = FLOAT;
        resource.linear_numChannels = 1;
        resource.linear_sizeInBytes = count * 4L;
        return resource;
    }

    /** As rows of floats. */
    static CUDA_RESOURCE_DESC over(CUdeviceptr memory, int width, int height, int pitch) {
        CUDA_RESOURCE_DESC resource = new CUDA_RESOURCE_DESC();
        resource.resType = CU_RESOURCE_TYPE_PITCH2D;
        resource.pitch2D_devPtr = memory;
        resource.pitch2D_format = FLOAT;
        resource.pitch2D_numChannels = 1;
        resource.pitch2D_width = width;
        resource.pitch2D_height = height;
        resource.pitch2D_pitchInBytes = pitch;
        return resource;
    }

    static CUDA_TEXTURE_DESC sampler(int addressMode, int filterMode, int flags) {
        CUDA_TEXTURE_DESC sampler = new CUDA_TEXTURE_DESC();
        Arrays.fill(sampler.addressMode, addressMode);
        sampler.filterMode = filterMode;
        sampler.flags = flags;
        return sampler;
    }

    static CUtexObject texture(CUDA_RESOURCE_DESC resource) {
        return texture(resource, sampler(CU_TR_ADDRESS_MODE_CLAMP, CU_TR_FILTER_MODE_POINT, 0));
    }

    static CUtexObject texture(CUDA_RESOURCE_DESC resource, CUDA_TEXTURE_DESC sampler) {
        CUtexObject texture = new CUtexObject();
        ok(cuTexObjectCreate(texture, resource, sampler, null));
        return texture;
    }

    static CUsurfObject surface(CUarray array) {
        CUsurfObject surface = new CUsurfObject();
        ok(cuSurfObjectCreate(surface, over(array)));
        return surface;
    }

    /** Device memory that holds the value of a texture or a surface. */
    static CUdeviceptr stored(NativePointerObject object) {
        CUdeviceptr memory = Cuda.counting(2);
        ok(cuMemcpyHtoD(memory, Pointer.to(object), Long.BYTES));
        return memory;
    }

    /** The first channel at each point, of which each has three coordinates, and a digest of all channels. */
    static String sample(CUfunction kernel, CUdeviceptr stored, Geometry geometry, float... coordinates) {
        int count = coordinates.length / 3;
        float[] points = new float[count * 4];
        for (int i = 0; i < count; i++) {
            System.arraycopy(coordinates, i * 3, points, i * 4, 3);
        }
        CUdeviceptr memory = Cuda.counting(points.length);
        ok(cuMemcpyHtoD(memory, Pointer.to(points), count * 16L));
        launch(kernel, count, null, stored, geometry.code, memory);
        ok(cuMemcpyDtoH(Pointer.to(points), memory, count * 16L));
        ok(cuMemFree(memory));
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < count; i++) {
            text.append(points[i * 4]).append(' ');
        }
        return text + Integer.toHexString(Arrays.hashCode(points));
    }

    private static CUDA_ARRAY3D_DESCRIPTOR shapeOf(CUarray array) {
        CUDA_ARRAY3D_DESCRIPTOR shape = new CUDA_ARRAY3D_DESCRIPTOR();
        ok(cuArray3DGetDescriptor(shape, array));
        return shape;
    }

    private static int size(CUDA_MEMCPY3D copy) {
        return Math.toIntExact(copy.WidthInBytes * copy.Height * copy.Depth);
    }

    private static byte[] random(long seed, int size, boolean floats) {
        Random random = new Random(seed);
        byte[] bytes = new byte[size];
        random.nextBytes(bytes);
        ByteBuffer view = ByteBuffer.wrap(bytes).order(ByteOrder.nativeOrder());
        while (floats && view.hasRemaining()) {
            view.putFloat(random.nextInt(100));
        }
        return bytes;
    }
}
