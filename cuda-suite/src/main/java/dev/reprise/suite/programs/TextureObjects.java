package dev.reprise.suite.programs;

import static dev.reprise.suite.programs.Cuda.function;
import static dev.reprise.suite.programs.Cuda.launch;
import static dev.reprise.suite.programs.Cuda.module;
import static dev.reprise.suite.programs.Cuda.ok;
import static dev.reprise.suite.programs.Cuda.show;
import static dev.reprise.suite.programs.Texels.FLOAT;
import static dev.reprise.suite.programs.Texels.INT;
import static dev.reprise.suite.programs.Texels.array;
import static dev.reprise.suite.programs.Texels.describe;
import static dev.reprise.suite.programs.Texels.floats;
import static dev.reprise.suite.programs.Texels.over;
import static dev.reprise.suite.programs.Texels.sample;
import static dev.reprise.suite.programs.Texels.sampler;
import static dev.reprise.suite.programs.Texels.stored;
import static dev.reprise.suite.programs.Texels.surface;
import static dev.reprise.suite.programs.Texels.texture;
import static jcuda.driver.CUaddress_mode.CU_TR_ADDRESS_MODE_CLAMP;
import static jcuda.driver.JCudaDriver.CUDA_ARRAY3D_SURFACE_LDST;
import static jcuda.driver.JCudaDriver.CU_TRSF_READ_AS_INTEGER;
import static jcuda.driver.JCudaDriver.cuArrayDestroy;
import static jcuda.driver.JCudaDriver.cuMemFree;
import static jcuda.driver.JCudaDriver.cuSurfObjectDestroy;
import static jcuda.driver.JCudaDriver.cuSurfObjectGetResourceDesc;
import static jcuda.driver.JCudaDriver.cuTexObjectDestroy;

import dev.reprise.suite.Steps;
import dev.reprise.suite.programs.Texels.Geometry;
import java.util.ArrayList;
import java.util.List;
import jcuda.driver.CUDA_RESOURCE_DESC;
import jcuda.driver.CUarray;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUfunction;
import jcuda.driver.CUmodule;
import jcuda.driver.CUsurfObject;
import jcuda.driver.CUtexObject;

/** Textures and surfaces keep the values that device memory holds of them, whatever gaps lie between those. */
public final class TextureObjects {
    private static final float[] POINTS = {0, 0, 0, 1, 2, 0, 3, 1, 0};

    private TextureObjects() {}

    public static void main(String[] args) throws Exception {
        Cuda.context();
        CUmodule module = module("textures.ptx");
        CUfunction kernel = function(module, "sampleFloats");
        CUfunction stir = function(module, "stirSurface");
        List<CUtexObject> textures = new ArrayList<>();
        List<CUdeviceptr> values = new ArrayList<>();
        for (int i = 0; i < 12; i++) {
            textures.add(texture(over(array(4 + i, 4, 0, FLOAT, 1, 0))));
            values.add(stored(textures.get(i)));
        }
        CUarray canvas = array(4, 4, 0, INT, 1, CUDA_ARRAY3D_SURFACE_LDST);
        CUsurfObject spare = surface(canvas);
        CUsurfObject surface = surface(canvas);
        CUdeviceptr painted = stored(surface);
        CUdeviceptr memory = floats(512);
        CUdeviceptr linear = stored(texture(over(memory, 512)));
        CUdeviceptr pitched = stored(texture(over(memory, 5, 4, 512)));
        ok(cuSurfObjectDestroy(spare));
        for (int i : new int[] {9, 5, 4, 0}) {
            ok(cuTexObjectDestroy(textures.remove(i)));
            ok(cuMemFree(values.remove(i)));
        }
        launch(stir, 16, null, painted, Geometry.PLANE.code, 1);
        Steps.cut();

        values.forEach(value -> show("over an array", sample(kernel, value, Geometry.PLANE, POINTS)));
        show("linear", sample(kernel, linear, Geometry.LINEAR, 0, 0, 0, 511, 0, 0, 512, 0, 0));
        show("pitched", sample(kernel, pitched, Geometry.PLANE, POINTS));
        launch(stir, 16, null, painted, Geometry.PLANE.code, 2);
        CUDA_RESOURCE_DESC resource = new CUDA_RESOURCE_DESC();
        ok(cuSurfObjectGetResourceDesc(resource, surface));
        show("its array", resource.array_hArray.equals(canvas));
        for (int i = 0; i < 3000; i++) {
            ok(cuTexObjectDestroy(texture(over(memory, 1 + i % 512))));
        }
        for (int i = 0; i < 6; i++) {
            values.add(stored(texture(over(array(5, 4 + i, 0, FLOAT, 2, 0)))));
        }
        // Programs often free what a texture reads before they destroy the texture.
        CUarray goneArray = array(4, 4, 0, FLOAT, 1, CUDA_ARRAY3D_SURFACE_LDST);
        CUdeviceptr goneMemory = floats(1 << 20);
        CUtexObject withoutArray = texture(over(goneArray));
        CUsurfObject orphan = surface(goneArray);
        CUtexObject withoutMemory = texture(over(goneMemory, 1 << 20));
        values.add(stored(texture(over(canvas), sampler(CU_TR_ADDRESS_MODE_CLAMP, 0, CU_TRSF_READ_AS_INTEGER))));
        ok(cuArrayDestroy(goneArray));
        ok(cuMemFree(goneMemory));
        Steps.cut();

        show("canvas", describe(canvas));
        show("as a texture", sample(function(module, "sampleInts"), values.remove(14), Geometry.PLANE, POINTS));
        show(
                "destroyed late",
                cuTexObjectDestroy(withoutArray) + " " + cuSurfObjectDestroy(orphan) + " "
                        + cuTexObjectDestroy(withoutMemory));
        values.forEach(value -> show("over an array", sample(kernel, value, Geometry.PLANE, POINTS)));
    }
}
