package dev.reprise.suite.programs;

import static dev.reprise.suite.programs.Cuda.digest;
import static dev.reprise.suite.programs.Cuda.function;
import static dev.reprise.suite.programs.Cuda.launch;
import static dev.reprise.suite.programs.Cuda.module;
import static dev.reprise.suite.programs.Cuda.ok;
import static dev.reprise.suite.programs.Cuda.show;
import static dev.reprise.suite.programs.Texels.BORDER;
import static dev.reprise.suite.programs.Texels.describe;
import static dev.reprise.suite.programs.Texels.over;
import static dev.reprise.suite.programs.Texels.sample;
import static dev.reprise.suite.programs.Texels.sampler;
import static dev.reprise.suite.programs.Texels.stored;
import static dev.reprise.suite.programs.Texels.texture;
import static jcuda.runtime.JCuda.cudaArrayGetInfo;
import static jcuda.runtime.JCuda.cudaArrayLayered;
import static jcuda.runtime.JCuda.cudaArraySurfaceLoadStore;
import static jcuda.runtime.JCuda.cudaCreateChannelDesc;
import static jcuda.runtime.JCuda.cudaCreateSurfaceObject;
import static jcuda.runtime.JCuda.cudaDeviceReset;
import static jcuda.runtime.JCuda.cudaFreeArray;
import static jcuda.runtime.JCuda.cudaFreeMipmappedArray;
import static jcuda.runtime.JCuda.cudaGetMipmappedArrayLevel;
import static jcuda.runtime.JCuda.cudaMalloc3D;
import static jcuda.runtime.JCuda.cudaMalloc3DArray;
import static jcuda.runtime.JCuda.cudaMallocArray;
import static jcuda.runtime.JCuda.cudaMallocMipmappedArray;
import static jcuda.runtime.JCuda.cudaMemcpy2DArrayToArray;
import static jcuda.runtime.JCuda.cudaMemcpy2DFromArray;
import static jcuda.runtime.JCuda.cudaMemcpy2DToArray;
import static jcuda.runtime.JCuda.cudaMemcpy3D;
import static jcuda.runtime.JCuda.cudaMemcpy3DAsync;
import static jcuda.runtime.JCuda.cudaMemcpyArrayToArray;
import static jcuda.runtime.JCuda.cudaMemcpyFromArray;
import static jcuda.runtime.JCuda.cudaMemcpyToArray;
import static jcuda.runtime.JCuda.cudaMemcpyToArrayAsync;
import static jcuda.runtime.JCuda.cudaMemset2D;
import static jcuda.runtime.JCuda.cudaMemset3DAsync;
import static jcuda.runtime.JCuda.cudaStreamCreate;
import static jcuda.runtime.cudaChannelFormatKind.cudaChannelFormatKindSigned;
import static jcuda.runtime.cudaChannelFormatKind.cudaChannelFormatKindUnsigned;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyDeviceToDevice;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyDeviceToHost;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyHostToDevice;
import static jcuda.runtime.cudaResourceType.cudaResourceTypeArray;

import dev.reprise.suite.Steps;
import dev.reprise.suite.programs.Texels.Geometry;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import jcuda.NativePointerObject;
import jcuda.Pointer;
import jcuda.driver.CUDA_TEXTURE_DESC;
import jcuda.driver.CUarray;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUfunction;
import jcuda.driver.CUmodule;
import jcuda.runtime.JCuda;
import jcuda.runtime.cudaArray;
import jcuda.runtime.cudaChannelFormatDesc;
import jcuda.runtime.cudaExtent;
import jcuda.runtime.cudaMemcpy3DParms;
import jcuda.runtime.cudaMipmappedArray;
import jcuda.runtime.cudaPitchedPtr;
import jcuda.runtime.cudaPos;
import jcuda.runtime.cudaResourceDesc;
import jcuda.runtime.cudaStream_t;
import jcuda.runtime.cudaSurfaceObject;
import jcuda.runtime.cudaTextureDesc;
import jcuda.runtime.cudaTextureObject;

/** The runtime API's arrays, copies and surfaces, which end with a reset of the device. */
public final class RuntimeArrays {
    private static final int UP = cudaMemcpyHostToDevice;
    private static final int DOWN = cudaMemcpyDeviceToHost;
    private static final int ACROSS = cudaMemcpyDeviceToDevice;

    private RuntimeArrays() {}

    @SuppressWarnings("deprecation") // Programs still use the linear copies.
    public static void main(String[] args) throws Exception {
        cudaChannelFormatDesc ints = cudaCreateChannelDesc(32, 0, 0, 0, cudaChannelFormatKindSigned);
        int[] host = new Random(1).ints(64).toArray();
        cudaArray line = new cudaArray();
        cudaArray plane = new cudaArray();
        cudaArray volume = new cudaArray();
        cudaArray layers = new cudaArray();
        cudaExtent extent = new cudaExtent(4, 4, 3);
        ok(cudaMallocArray(line, ints, 8, 0, cudaArraySurfaceLoadStore));
        ok(cudaMallocArray(plane, ints, 4, 4));
        ok(cudaMalloc3DArray(volume, ints, extent, cudaArraySurfaceLoadStore));
        ok(cudaMalloc3DArray(
                layers,
                cudaCreateChannelDesc(8, 8, 8, 8, cudaChannelFormatKindUnsigned),
                extent,
                cudaArraySurfaceLoadStore | cudaArrayLayered));
        cudaMipmappedArray mipmap = new cudaMipmappedArray();
        cudaArray level = new cudaArray();
        // JCuda passes the flags as the number of levels.
        ok(cudaMallocMipmappedArray(mipmap, ints, new cudaExtent(8, 8, 0), 3, 2));
        ok(cudaGetMipmappedArrayLevel(level, mipmap, 1));
        ok(cudaMemcpyToArray(line, 0, 0, Pointer.to(host), 32, UP));
        ok(cudaMemcpy2DToArray(plane, 0, 0, Pointer.to(host), 20, 16, 4, UP));
        ok(cudaMemcpy2DArrayToArray(level, 0, 0, plane, 0, 0, 16, 4, ACROSS));
        cudaMemcpy3DParms copy = new cudaMemcpy3DParms();
        copy.srcPtr.ptr = Pointer.to(host);
        copy.srcPtr.pitch = 16;
        copy.srcPtr.ysize = 5;
        copy.dstArray = volume;
        copy.extent = extent;
        copy.kind = UP;
        ok(cudaMemcpy3D(copy));
        copy.dstArray = layers;
        ok(cudaMemcpy3D(copy));
        CUdeviceptr[] surfaces = {stored(surfaceOver(line)), stored(surfaceOver(volume)), stored(surfaceOver(layers))};
        CUdeviceptr texture = stored(textureOver(plane));
        cudaStream_t stream = new cudaStream_t();
        ok(cudaStreamCreate(stream));
        Steps.cut();

        CUmodule module = module("textures.ptx");
        CUfunction stir = function(module, "stirSurface");
        launch(stir, 12, null, surfaces[0], Geometry.LINE.code, 1);
        launch(stir, 64, null, surfaces[1], Geometry.VOLUME.code, 2);
        launch(stir, 48, null, surfaces[2], Geometry.PLANES.code, 3);
        show("texture", sample(function(module, "sampleInts"), texture, Geometry.PLANE, 1, 2, 0, 9, 0, 0));
        ok(cudaMemcpyToArrayAsync(plane, 8, 1, Cuda.counting(7), 28, ACROSS, stream));
        ok(cudaMemcpyArrayToArray(level, 4, 0, plane, 8, 1, 36, ACROSS));
        for (cudaArray array : List.of(line, plane, volume, layers, level)) {
            show("array", describe(new CUarray(array)));
        }
        cudaPitchedPtr box = new cudaPitchedPtr();
        ok(cudaMalloc3D(box, new cudaExtent(16, 4, 3)));
        ok(cudaMemset2D(box.ptr, box.pitch, 0, box.pitch, 12));
        ok(cudaMemset3DAsync(box, 1, new cudaExtent(12, 3, 2), stream));
        copy = new cudaMemcpy3DParms();
        copy.srcArray = volume;
        copy.srcPos = new cudaPos(1, 2, 1);
        copy.dstPtr = box;
        copy.dstPos = new cudaPos(4, 1, 1);
        copy.extent = new cudaExtent(3, 2, 2);
        copy.kind = ACROSS;
        ok(cudaMemcpy3DAsync(copy, stream));
        show("box", digest(box.ptr, (int) box.pitch * 3));
        copy = new cudaMemcpy3DParms();
        copy.srcPtr = box;
        copy.srcPos = new cudaPos(4, 1, 1);
        copy.dstArray = volume;
        copy.extent = new cudaExtent(2, 2, 2);
        copy.kind = ACROSS;
        ok(cudaMemcpy3D(copy));
        show("from the box", describe(new CUarray(volume)));
        int[] back = new int[12];
        ok(cudaMemcpyFromArray(Pointer.to(back), plane, 12, 0, 24, DOWN));
        ok(cudaMemcpy2DFromArray(Pointer.to(back).withByteOffset(24), 12, level, 4, 2, 8, 2, DOWN));
        show("copied back", Arrays.toString(back));
        cudaChannelFormatDesc format = new cudaChannelFormatDesc();
        ok(cudaArrayGetInfo(format, extent, new int[1], layers));
        show("layers", format.x + " " + format.w + " " + format.f + ", " + extent.width + " " + extent.depth);
        show("freed", cudaFreeArray(line) + " " + cudaFreeMipmappedArray(mipmap));
        ok(cudaDeviceReset());
        ok(cudaMallocArray(plane, ints, 4, 4));
        ok(cudaMemcpyToArray(plane, 0, 0, Pointer.to(host), 64, UP));
        texture = stored(textureOver(plane));
        Steps.cut();

        show("after a reset", sample(function(module("textures.ptx"), "sampleInts"), texture, Geometry.PLANE, 1, 2, 0));
    }

    private static cudaSurfaceObject surfaceOver(cudaArray array) {
        cudaSurfaceObject surface = new cudaSurfaceObject();
        ok(cudaCreateSurfaceObject(surface, resource(array)));
        return surface;
    }

    /** By the runtime API where JCuda has the call: 12.6 lacks it. */
    @SuppressWarnings("deprecation") // As is the class of its sampler.
    private static NativePointerObject textureOver(cudaArray array) throws ReflectiveOperationException {
        CUDA_TEXTURE_DESC bordered = sampler(BORDER, 0, 0);
        bordered.borderColor[0] = Float.intBitsToFloat(77);
        cudaTextureDesc sampler = new cudaTextureDesc();
        sampler.addressMode = bordered.addressMode;
        sampler.borderColor = bordered.borderColor;
        for (Method method : JCuda.class.getMethods()) {
            if (method.getName().equals("cudaCreateTextureObject")) {
                cudaTextureObject texture = new cudaTextureObject();
                ok((Integer) method.invoke(null, texture, resource(array), sampler, null));
                return texture;
            }
        }
        return texture(over(new CUarray(array)), bordered);
    }

    private static cudaResourceDesc resource(cudaArray array) {
        cudaResourceDesc resource = new cudaResourceDesc();
        resource.resType = cudaResourceTypeArray;
        resource.array_array = array;
        return resource;
    }
}
