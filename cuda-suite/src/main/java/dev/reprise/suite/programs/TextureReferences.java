package dev.reprise.suite.programs;

import static dev.reprise.suite.programs.Cuda.function;
import static dev.reprise.suite.programs.Cuda.module;
import static dev.reprise.suite.programs.Cuda.ok;
import static dev.reprise.suite.programs.Cuda.show;
import static dev.reprise.suite.programs.Texels.BORDER;
import static dev.reprise.suite.programs.Texels.FLOAT;
import static dev.reprise.suite.programs.Texels.INT;
import static dev.reprise.suite.programs.Texels.array;
import static dev.reprise.suite.programs.Texels.describe;
import static dev.reprise.suite.programs.Texels.floats;
import static dev.reprise.suite.programs.Texels.over;
import static dev.reprise.suite.programs.Texels.sample;
import static dev.reprise.suite.programs.Texels.shape;
import static dev.reprise.suite.programs.Texels.stored;
import static dev.reprise.suite.programs.Texels.texture;
import static jcuda.driver.CUaddress_mode.CU_TR_ADDRESS_MODE_MIRROR;
import static jcuda.driver.CUfilter_mode.CU_TR_FILTER_MODE_LINEAR;
import static jcuda.driver.JCudaDriver.CUDA_ARRAY3D_SURFACE_LDST;
import static jcuda.driver.JCudaDriver.CU_TRSA_OVERRIDE_FORMAT;
import static jcuda.driver.JCudaDriver.CU_TRSF_NORMALIZED_COORDINATES;
import static jcuda.driver.JCudaDriver.cuArrayDestroy;
import static jcuda.driver.JCudaDriver.cuLaunchKernel;
import static jcuda.driver.JCudaDriver.cuMemFree;
import static jcuda.driver.JCudaDriver.cuMipmappedArrayCreate;
import static jcuda.driver.JCudaDriver.cuModuleGetSurfRef;
import static jcuda.driver.JCudaDriver.cuModuleGetTexRef;
import static jcuda.driver.JCudaDriver.cuModuleUnload;
import static jcuda.driver.JCudaDriver.cuSurfRefSetArray;
import static jcuda.driver.JCudaDriver.cuTexRefGetAddressMode;
import static jcuda.driver.JCudaDriver.cuTexRefGetArray;
import static jcuda.driver.JCudaDriver.cuTexRefGetFormat;
import static jcuda.driver.JCudaDriver.cuTexRefGetMaxAnisotropy;
import static jcuda.driver.JCudaDriver.cuTexRefGetMipmapFilterMode;
import static jcuda.driver.JCudaDriver.cuTexRefGetMipmappedArray;
import static jcuda.driver.JCudaDriver.cuTexRefSetAddress;
import static jcuda.driver.JCudaDriver.cuTexRefSetAddress2D;
import static jcuda.driver.JCudaDriver.cuTexRefSetAddressMode;
import static jcuda.driver.JCudaDriver.cuTexRefSetArray;
import static jcuda.driver.JCudaDriver.cuTexRefSetBorderColor;
import static jcuda.driver.JCudaDriver.cuTexRefSetFilterMode;
import static jcuda.driver.JCudaDriver.cuTexRefSetFlags;
import static jcuda.driver.JCudaDriver.cuTexRefSetFormat;
import static jcuda.driver.JCudaDriver.cuTexRefSetMaxAnisotropy;
import static jcuda.driver.JCudaDriver.cuTexRefSetMipmapFilterMode;
import static jcuda.driver.JCudaDriver.cuTexRefSetMipmapLevelBias;
import static jcuda.driver.JCudaDriver.cuTexRefSetMipmapLevelClamp;
import static jcuda.driver.JCudaDriver.cuTexRefSetMipmappedArray;

import dev.reprise.suite.Steps;
import dev.reprise.suite.programs.Texels.Geometry;
import jcuda.driver.CUDA_ARRAY_DESCRIPTOR;
import jcuda.driver.CUarray;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUfunction;
import jcuda.driver.CUmipmappedArray;
import jcuda.driver.CUmodule;
import jcuda.driver.CUsurfref;
import jcuda.driver.CUtexref;

/** A module's texture and surface references keep their settings and what they are bound to. */
@SuppressWarnings("deprecation") // References are what this is about.
public final class TextureReferences {
    private TextureReferences() {}

    public static void main(String[] args) throws Exception {
        Cuda.context();
        CUdeviceptr memory = floats(1024);
        CUdeviceptr before = stored(texture(over(memory, 16)));
        CUmodule module = module("references.ptx");
        CUfunction paint = function(module, "paint");
        CUtexref image = reference(module, "image");
        CUtexref table = reference(module, "table");
        CUsurfref canvas = new CUsurfref();
        ok(cuModuleGetSurfRef(canvas, module, "canvas"));
        CUarray picture = array(4, 4, 0, FLOAT, 1, 0);
        CUarray painted = array(4, 4, 0, FLOAT, 1, CUDA_ARRAY3D_SURFACE_LDST);
        ok(cuTexRefSetArray(image, picture, CU_TRSA_OVERRIDE_FORMAT));
        ok(cuTexRefSetFilterMode(image, CU_TR_FILTER_MODE_LINEAR));
        ok(cuTexRefSetAddressMode(image, 0, CU_TR_ADDRESS_MODE_MIRROR));
        ok(cuTexRefSetAddressMode(image, 1, BORDER));
        ok(cuTexRefSetBorderColor(image, new float[] {200, 0, 0, 0}));
        ok(cuTexRefSetFlags(image, CU_TRSF_NORMALIZED_COORDINATES));
        ok(cuTexRefSetAddress(new long[1], table, memory, 48));
        ok(cuTexRefSetFormat(table, FLOAT, 1));
        ok(cuSurfRefSetArray(canvas, painted, 0));
        show("painted", paint(paint, painted));
        CUdeviceptr after = stored(texture(over(picture)));
        Steps.cut();

        show("painted", paint(paint, painted));
        CUarray bound = new CUarray();
        show("bound", cuTexRefGetArray(bound, image) + " " + bound.equals(picture));
        show("the same handle", reference(module, "image").equals(image));
        CUfunction kernel = function(module("textures.ptx"), "sampleFloats");
        show(
                "objects",
                sample(kernel, before, Geometry.LINEAR, 3, 0, 0) + ", "
                        + sample(kernel, after, Geometry.PLANE, 3, 1, 0));
        CUDA_ARRAY_DESCRIPTOR rows = new CUDA_ARRAY_DESCRIPTOR();
        rows.Width = rows.Height = 8;
        rows.Format = FLOAT;
        rows.NumChannels = 1;
        ok(cuTexRefSetAddress2D(image, rows, memory, 512));
        // The format of an earlier array stays.
        ok(cuTexRefSetFormat(table, INT, 2));
        ok(cuTexRefSetArray(table, picture, CU_TRSA_OVERRIDE_FORMAT));
        ok(cuTexRefSetAddress(new long[1], table, memory.withByteOffset(512), 64));
        CUmodule idle = module("references.ptx");
        CUarray goneArray = array(4, 4, 0, INT, 2, 0);
        CUdeviceptr goneMemory = floats(1 << 20);
        ok(cuTexRefSetArray(reference(idle, "image"), goneArray, CU_TRSA_OVERRIDE_FORMAT));
        ok(cuTexRefSetAddress(new long[1], reference(idle, "table"), goneMemory, 1 << 22));
        ok(cuArrayDestroy(goneArray));
        ok(cuMemFree(goneMemory));
        CUtexref tuned = reference(idle, "image");
        ok(cuTexRefSetMaxAnisotropy(tuned, 4));
        ok(cuTexRefSetMipmapFilterMode(tuned, CU_TR_FILTER_MODE_LINEAR));
        ok(cuTexRefSetMipmapLevelBias(tuned, .5f));
        ok(cuTexRefSetMipmapLevelClamp(tuned, 1, 2));
        CUmipmappedArray mipmap = new CUmipmappedArray();
        ok(cuMipmappedArrayCreate(mipmap, shape(8, 8, 0, FLOAT, 1, 0), 3));
        CUtexref levels = reference(module("references.ptx"), "image");
        ok(cuTexRefSetMipmappedArray(levels, mipmap, CU_TRSA_OVERRIDE_FORMAT));
        CUmodule unloaded = module("references.ptx");
        ok(cuTexRefSetFlags(reference(unloaded, "image"), 0));
        ok(cuModuleUnload(unloaded));
        Steps.cut();

        show("painted", paint(paint, painted));
        int[] mode = new int[1];
        show("address mode", cuTexRefGetAddressMode(mode, image, 1) + " " + mode[0]);
        int[] channels = new int[1];
        show(
                "format of a destroyed array",
                cuTexRefGetFormat(mode, channels, tuned) + " " + mode[0] + " " + channels[0]);
        show("anisotropy", cuTexRefGetMaxAnisotropy(mode, tuned) + " " + mode[0]);
        show("filter between levels", cuTexRefGetMipmapFilterMode(mode, tuned) + " " + mode[0]);
        CUmipmappedArray found = new CUmipmappedArray();
        show("mipmap", cuTexRefGetMipmappedArray(found, levels) + " " + found.equals(mipmap));
        show("unloaded", cuModuleUnload(idle));
    }

    private static CUtexref reference(CUmodule module, String name) {
        CUtexref reference = new CUtexref();
        ok(cuModuleGetTexRef(reference, module, name));
        return reference;
    }

    private static String paint(CUfunction paint, CUarray canvas) {
        ok(cuLaunchKernel(paint, 1, 1, 1, 16, 1, 1, 0, null, null, null));
        return describe(canvas);
    }
}
