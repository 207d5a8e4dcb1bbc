package dev.reprise.suite.programs;

import static dev.reprise.suite.programs.Cuda.function;
import static dev.reprise.suite.programs.Cuda.module;
import static dev.reprise.suite.programs.Cuda.ok;
import static dev.reprise.suite.programs.Cuda.show;
import static dev.reprise.suite.programs.Texels.FLOAT;
import static dev.reprise.suite.programs.Texels.INT;
import static dev.reprise.suite.programs.Texels.describe;
import static dev.reprise.suite.programs.Texels.fill;
import static dev.reprise.suite.programs.Texels.level;
import static dev.reprise.suite.programs.Texels.over;
import static dev.reprise.suite.programs.Texels.sample;
import static dev.reprise.suite.programs.Texels.sampler;
import static dev.reprise.suite.programs.Texels.shape;
import static dev.reprise.suite.programs.Texels.stored;
import static dev.reprise.suite.programs.Texels.texture;
import static jcuda.driver.CUaddress_mode.CU_TR_ADDRESS_MODE_CLAMP;
import static jcuda.driver.CUarray_format.CU_AD_FORMAT_BC1_UNORM;
import static jcuda.driver.CUfilter_mode.CU_TR_FILTER_MODE_LINEAR;
import static jcuda.driver.CUfilter_mode.CU_TR_FILTER_MODE_POINT;
import static jcuda.driver.CUresourcetype.CU_RESOURCE_TYPE_MIPMAPPED_ARRAY;
import static jcuda.driver.JCudaDriver.CUDA_ARRAY3D_CUBEMAP;
import static jcuda.driver.JCudaDriver.CUDA_ARRAY3D_LAYERED;
import static jcuda.driver.JCudaDriver.CU_TRSF_DISABLE_TRILINEAR_OPTIMIZATION;
import static jcuda.driver.JCudaDriver.CU_TRSF_NORMALIZED_COORDINATES;
import static jcuda.driver.JCudaDriver.cuArrayDestroy;
import static jcuda.driver.JCudaDriver.cuMipmappedArrayCreate;
import static jcuda.driver.JCudaDriver.cuMipmappedArrayDestroy;

import dev.reprise.suite.Steps;
import dev.reprise.suite.programs.Texels.Geometry;
import jcuda.driver.CUDA_ARRAY3D_DESCRIPTOR;
import jcuda.driver.CUDA_RESOURCE_DESC;
import jcuda.driver.CUDA_TEXTURE_DESC;
import jcuda.driver.CUarray;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUfunction;
import jcuda.driver.CUmipmappedArray;

/** Each level of a mipmapped array is saved, whether or not the program has asked for it yet. */
public final class Mipmaps {
    private Mipmaps() {}

    public static void main(String[] args) throws Exception {
        Cuda.context();
        CUfunction kernel = function(module("textures.ptx"), "sampleFloats");
        CUmipmappedArray plane = mipmap(shape(16, 6, 0, FLOAT, 1, 0), 5);
        CUmipmappedArray volume = mipmap(shape(9, 4, 17, INT, 2, 0), 3);
        CUmipmappedArray layers = mipmap(shape(8, 0, 3, INT, 1, CUDA_ARRAY3D_LAYERED), 2);
        CUmipmappedArray cube = mipmap(shape(4, 4, 6, INT, 1, CUDA_ARRAY3D_CUBEMAP), 3);
        CUmipmappedArray compressed = mipmap(shape(20, 12, 0, CU_AD_FORMAT_BC1_UNORM, 4, 0), 5);
        CUmipmappedArray untouched = new CUmipmappedArray();
        ok(cuMipmappedArrayCreate(untouched, shape(8, 8, 0, INT, 1, 0), 4));
        CUarray second = level(plane, 1);
        CUDA_RESOURCE_DESC resource = new CUDA_RESOURCE_DESC();
        resource.resType = CU_RESOURCE_TYPE_MIPMAPPED_ARRAY;
        resource.mipmap_hMipmappedArray = plane;
        CUDA_TEXTURE_DESC sampler =
                sampler(CU_TR_ADDRESS_MODE_CLAMP, CU_TR_FILTER_MODE_POINT, CU_TRSF_NORMALIZED_COORDINATES);
        sampler.maxMipmapLevelClamp = 3;
        CUdeviceptr nearest = stored(texture(resource, sampler));
        sampler.mipmapFilterMode = CU_TR_FILTER_MODE_LINEAR;
        sampler.flags |= CU_TRSF_DISABLE_TRILINEAR_OPTIMIZATION;
        CUdeviceptr blended = stored(texture(resource, sampler));
        sampler.mipmapLevelBias = .5f;
        sampler.minMipmapLevelClamp = .75f;
        sampler.maxMipmapLevelClamp = 2.25f;
        CUdeviceptr biased = stored(texture(resource, sampler));
        CUdeviceptr ofLevel = stored(texture(over(second)));
        Steps.cut();

        float[] points = {.3f, .6f, 0, .3f, .6f, 1, .3f, .6f, 1.25f, .3f, .6f, 1.75f, .9f, .1f, 2, .9f, .1f, 4};
        show("nearest level", sample(kernel, nearest, Geometry.LEVELS, points));
        show("between levels", sample(kernel, blended, Geometry.LEVELS, points));
        show("biased", sample(kernel, biased, Geometry.LEVELS, points));
        show("one level", sample(kernel, ofLevel, Geometry.PLANE, 2, 1, 0, 7, 2, 0));
        show("the same handle", level(plane, 1).equals(second));
        for (int i = 0; i < 3; i++) {
            show("volume", describe(level(volume, i)));
        }
        ok(cuMipmappedArrayDestroy(volume));
        show("destroying a level", cuArrayDestroy(second));
        CUarray late = level(untouched, 2);
        fill(late, 7);
        Steps.cut();

        show("plane", describe(second) + "; " + describe(level(plane, 4)));
        show("layers", describe(level(layers, 1)));
        show("cube", describe(level(cube, 2)));
        show("compressed", describe(level(compressed, 1)) + "; " + describe(level(compressed, 4)));
        show(
                "late",
                describe(late) + ", the same handle: " + level(untouched, 2).equals(late));
    }

    private static CUmipmappedArray mipmap(CUDA_ARRAY3D_DESCRIPTOR shape, int levels) {
        CUmipmappedArray mipmap = new CUmipmappedArray();
        ok(cuMipmappedArrayCreate(mipmap, shape, levels));
        for (int i = 0; i < levels; i++) {
            fill(level(mipmap, i), i);
        }
        return mipmap;
    }
}
