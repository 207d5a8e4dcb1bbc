package dev.reprise.suite.programs;

import static dev.reprise.suite.programs.Cuda.function;
import static dev.reprise.suite.programs.Cuda.module;
import static dev.reprise.suite.programs.Cuda.ok;
import static dev.reprise.suite.programs.Cuda.show;
import static dev.reprise.suite.programs.Texels.FLOAT;
import static dev.reprise.suite.programs.Texels.INT;
import static dev.reprise.suite.programs.Texels.array;
import static dev.reprise.suite.programs.Texels.describe;
import static dev.reprise.suite.programs.Texels.over;
import static dev.reprise.suite.programs.Texels.sample;
import static dev.reprise.suite.programs.Texels.sampler;
import static dev.reprise.suite.programs.Texels.stored;
import static dev.reprise.suite.programs.Texels.texture;
import static jcuda.driver.CUaddress_mode.CU_TR_ADDRESS_MODE_CLAMP;
import static jcuda.driver.CUarray_format.CU_AD_FORMAT_HALF;
import static jcuda.driver.CUarray_format.CU_AD_FORMAT_SIGNED_INT16;
import static jcuda.driver.CUarray_format.CU_AD_FORMAT_SIGNED_INT8;
import static jcuda.driver.CUarray_format.CU_AD_FORMAT_UNORM_INT8X4;
import static jcuda.driver.CUarray_format.CU_AD_FORMAT_UNSIGNED_INT16;
import static jcuda.driver.CUarray_format.CU_AD_FORMAT_UNSIGNED_INT8;
import static jcuda.driver.CUfilter_mode.CU_TR_FILTER_MODE_POINT;
import static jcuda.driver.CUresourceViewFormat.CU_RES_VIEW_FORMAT_SINT_4X32;
import static jcuda.driver.JCudaDriver.CUDA_ARRAY3D_CUBEMAP;
import static jcuda.driver.JCudaDriver.CUDA_ARRAY3D_LAYERED;
import static jcuda.driver.JCudaDriver.CU_TRSF_NORMALIZED_COORDINATES;
import static jcuda.driver.JCudaDriver.CU_TRSF_READ_AS_INTEGER;
import static jcuda.driver.JCudaDriver.cuTexObjectCreate;
import static jcuda.driver.JCudaDriver.cuTexObjectGetResourceViewDesc;

import dev.reprise.suite.Steps;
import dev.reprise.suite.programs.Texels.Geometry;
import java.util.ArrayList;
import java.util.List;
import jcuda.driver.CUDA_RESOURCE_VIEW_DESC;
import jcuda.driver.CUDA_TEXTURE_DESC;
import jcuda.driver.CUarray;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUfunction;
import jcuda.driver.CUmodule;
import jcuda.driver.CUtexObject;

/** A texture keeps its way of sampling, and the emulator samples as a GPU does. */
public final class TextureSampling {
    private static final int POINT = CU_TR_FILTER_MODE_POINT;
    private static final int CLAMP = CU_TR_ADDRESS_MODE_CLAMP;
    private static final float[] TEXELS = {
        0, 0, 0, .5f, .5f, .5f, 1.25f, 2.75f, 1, 3.75f, 1, 2.25f, 4, 4, 4, -.25f, 1.5f, 3, 6.5f, -2.25f, 1.75f, -5.25f,
        9, 0
    };

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Case(String name, CUdeviceptr value, Geometry geometry, float[] points) {}

    private TextureSampling() {}

    public static void main(String[] args) throws Exception {
        Cuda.context();
        CUmodule module = module("textures.ptx");
        float[] quarters = TEXELS.clone();
        for (int i = 0; i < quarters.length; i++) {
            quarters[i] /= 4;
        }
        List<Case> cases = new ArrayList<>();
        CUarray plane = array(4, 4, 0, FLOAT, 4, 0);
        for (int i = 0; i < 16; i++) {
            boolean normalised = i >= 8;
            CUDA_TEXTURE_DESC sampler = sampler(i % 4, i / 4 % 2, normalised ? CU_TRSF_NORMALIZED_COORDINATES : 0);
            sampler.borderColor = new float[] {200, 300, 400, 500};
            String name = "address mode " + i % 4 + ", filter " + i / 4 % 2 + (normalised ? ", normalised" : "");
            cases.add(new Case(
                    name, stored(texture(over(plane), sampler)), Geometry.PLANE, normalised ? quarters : TEXELS));
        }
        for (int filter = 0; filter < 2; filter++) {
            cases.add(of(Geometry.LINE, array(4, 0, 0, FLOAT, 1, 0), filter, 0));
            cases.add(of(Geometry.VOLUME, array(4, 4, 4, FLOAT, 2, 0), filter, 0));
            cases.add(of(Geometry.LINES, array(4, 0, 3, FLOAT, 1, CUDA_ARRAY3D_LAYERED), filter, 0));
            cases.add(of(Geometry.PLANES, array(4, 4, 3, FLOAT, 1, CUDA_ARRAY3D_LAYERED), filter, 0));
        }
        CUtexObject cube = texture(
                over(array(4, 4, 6, FLOAT, 1, CUDA_ARRAY3D_CUBEMAP)),
                sampler(CLAMP, POINT, CU_TRSF_NORMALIZED_COORDINATES));
        float[] directions = {1, .2f, .7f, -1, .2f, .7f, .2f, 1, .7f, .2f, -1, .7f, .2f, .7f, 1, .4f, 1.4f, -2};
        cases.add(new Case("cube", stored(cube), Geometry.CUBE, directions));
        List<Case> integers = new ArrayList<>();
        for (int format : new int[] {
            CU_AD_FORMAT_UNSIGNED_INT8, CU_AD_FORMAT_SIGNED_INT8, CU_AD_FORMAT_UNSIGNED_INT16, CU_AD_FORMAT_SIGNED_INT16
        }) {
            cases.add(of(Geometry.PLANE, array(4, 4, 0, format, 2, 0), POINT, 0));
            integers.add(of(Geometry.PLANE, array(4, 4, 0, format, 2, 0), POINT, CU_TRSF_READ_AS_INTEGER));
        }
        cases.add(of(Geometry.PLANE, array(4, 4, 0, CU_AD_FORMAT_HALF, 1, 0), POINT, 0));
        cases.add(of(Geometry.PLANE, array(4, 4, 0, CU_AD_FORMAT_UNORM_INT8X4, 4, 0), POINT, 0));
        integers.add(of(Geometry.PLANE, array(4, 4, 0, INT, 1, 0), POINT, 0));
        CUDA_RESOURCE_VIEW_DESC view = new CUDA_RESOURCE_VIEW_DESC();
        view.format = CU_RES_VIEW_FORMAT_SINT_4X32;
        view.width = view.height = 4;
        CUtexObject viewed = new CUtexObject();
        ok(cuTexObjectCreate(viewed, over(plane), sampler(CLAMP, POINT, CU_TRSF_READ_AS_INTEGER), view));
        integers.add(new Case("floats viewed as ints", stored(viewed), Geometry.PLANE, TEXELS));
        Steps.cut();

        print(function(module, "sampleFloats"), cases);
        print(function(module, "sampleInts"), integers);
        CUDA_RESOURCE_VIEW_DESC found = new CUDA_RESOURCE_VIEW_DESC();
        show("view", cuTexObjectGetResourceViewDesc(found, viewed) + " " + found.format + " " + found.width);
    }

    private static Case of(Geometry geometry, CUarray array, int filter, int flags) {
        String name = describe(array) + ", filter " + filter + ", flags " + flags;
        return new Case(name, stored(texture(over(array), sampler(CLAMP, filter, flags))), geometry, TEXELS);
    }

    private static void print(CUfunction kernel, List<Case> cases) {
        for (Case each : cases) {
            show(each.name, sample(kernel, each.value, each.geometry, each.points));
        }
    }
}
