package dev.reprise.suite.programs;

import static dev.reprise.suite.programs.Cuda.digest;
import static dev.reprise.suite.programs.Cuda.function;
import static dev.reprise.suite.programs.Cuda.module;
import static dev.reprise.suite.programs.Cuda.ok;
import static dev.reprise.suite.programs.Cuda.show;
import static dev.reprise.suite.programs.Texels.FLOAT;
import static dev.reprise.suite.programs.Texels.array;
import static dev.reprise.suite.programs.Texels.describe;
import static dev.reprise.suite.programs.Texels.floats;
import static dev.reprise.suite.programs.Texels.over;
import static dev.reprise.suite.programs.Texels.sample;
import static dev.reprise.suite.programs.Texels.shape;
import static dev.reprise.suite.programs.Texels.stored;
import static dev.reprise.suite.programs.Texels.texture;
import static jcuda.driver.CUmemorytype.CU_MEMORYTYPE_ARRAY;
import static jcuda.driver.JCudaDriver.CUDA_ARRAY3D_DEFERRED_MAPPING;
import static jcuda.driver.JCudaDriver.cuArray3DCreate;
import static jcuda.driver.JCudaDriver.cuArrayDestroy;
import static jcuda.driver.JCudaDriver.cuCtxDestroy;
import static jcuda.driver.JCudaDriver.cuCtxSynchronize;
import static jcuda.driver.JCudaDriver.cuMemcpy3DPeer;
import static jcuda.driver.JCudaDriver.cuMemcpyPeer;
import static jcuda.driver.JCudaDriver.cuMipmappedArrayCreate;
import static jcuda.driver.JCudaDriver.cuTexObjectDestroy;

import dev.reprise.suite.Steps;
import dev.reprise.suite.programs.Texels.Geometry;
import java.io.IOException;
import jcuda.driver.CUDA_MEMCPY3D_PEER;
import jcuda.driver.CUarray;
import jcuda.driver.CUcontext;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUmipmappedArray;
import jcuda.driver.CUtexObject;

/** Each context has arrays and texture values of its own, which end with it. */
public final class ArrayContexts {
    private ArrayContexts() {}

    public static void main(String[] args) throws Exception {
        CUcontext[] contexts = new CUcontext[2];
        CUarray[] arrays = new CUarray[2];
        CUtexObject[] textures = new CUtexObject[2];
        CUdeviceptr[] values = new CUdeviceptr[2];
        CUdeviceptr[] memory = new CUdeviceptr[2];
        for (int i = 0; i < 2; i++) {
            contexts[i] = Cuda.context();
            arrays[i] = array(4 + i, 4, 2, FLOAT, 1, 0);
            textures[i] = texture(over(arrays[i]));
            values[i] = stored(texture(over(arrays[i])));
            memory[i] = floats(8 + i);
        }
        ok(cuTexObjectDestroy(textures[1]));
        Steps.cut();

        CUDA_MEMCPY3D_PEER copy = new CUDA_MEMCPY3D_PEER();
        copy.srcMemoryType = copy.dstMemoryType = CU_MEMORYTYPE_ARRAY;
        copy.srcArray = arrays[1];
        copy.srcContext = contexts[1];
        copy.dstArray = arrays[0];
        copy.dstContext = contexts[0];
        copy.WidthInBytes = 8;
        copy.Height = copy.Depth = 2;
        ok(cuMemcpy3DPeer(copy));
        ok(cuMemcpyPeer(memory[0], contexts[0], memory[1], contexts[1], 16));
        ok(cuCtxSynchronize());
        show("second", sampled(values[1]));
        CUarray deferred = new CUarray();
        ok(cuArray3DCreate(deferred, shape(64, 64, 0, FLOAT, 1, CUDA_ARRAY3D_DEFERRED_MAPPING)));
        Steps.refused("cuArray3DCreate");
        ok(cuArrayDestroy(deferred));
        ok(cuMipmappedArrayCreate(
                new CUmipmappedArray(), shape(64, 64, 0, FLOAT, 1, CUDA_ARRAY3D_DEFERRED_MAPPING), 2));
        Steps.refused("cuMipmappedArrayCreate");
        ok(cuCtxDestroy(contexts[1]));
        Steps.cut();

        show("first", sampled(values[0]) + ", " + describe(arrays[0]) + ", " + digest(memory[0], 8));
        show("destroyed", cuTexObjectDestroy(textures[0]));
    }

    private static String sampled(CUdeviceptr value) throws IOException {
        return sample(function(module("textures.ptx"), "sampleFloats"), value, Geometry.VOLUME, 1, 1, 1, 3, 3, 0);
    }
}
