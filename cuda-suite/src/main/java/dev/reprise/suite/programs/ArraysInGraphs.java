package dev.reprise.suite.programs;

import static dev.reprise.suite.programs.Cuda.digest;
import static dev.reprise.suite.programs.Cuda.function;
import static dev.reprise.suite.programs.Cuda.launch;
import static dev.reprise.suite.programs.Cuda.module;
import static dev.reprise.suite.programs.Cuda.ok;
import static dev.reprise.suite.programs.Cuda.show;
import static dev.reprise.suite.programs.Texels.INT;
import static dev.reprise.suite.programs.Texels.array;
import static dev.reprise.suite.programs.Texels.describe;
import static dev.reprise.suite.programs.Texels.fill;
import static dev.reprise.suite.programs.Texels.level;
import static dev.reprise.suite.programs.Texels.shape;
import static dev.reprise.suite.programs.Texels.stored;
import static dev.reprise.suite.programs.Texels.surface;
import static dev.reprise.suite.programs.Texels.whole;
import static jcuda.driver.CUmemorytype.CU_MEMORYTYPE_DEVICE;
import static jcuda.driver.JCudaDriver.CUDA_ARRAY3D_SURFACE_LDST;
import static jcuda.driver.JCudaDriver.cuGraphAddMemcpyNode;
import static jcuda.driver.JCudaDriver.cuGraphDestroy;
import static jcuda.driver.JCudaDriver.cuGraphExecDestroy;
import static jcuda.driver.JCudaDriver.cuMemcpy3DAsync;
import static jcuda.driver.JCudaDriver.cuMipmappedArrayCreate;
import static jcuda.driver.JCudaDriver.cuMipmappedArrayDestroy;

import dev.reprise.suite.Steps;
import dev.reprise.suite.programs.Texels.Geometry;
import jcuda.driver.CUDA_MEMCPY3D;
import jcuda.driver.CUarray;
import jcuda.driver.CUcontext;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUfunction;
import jcuda.driver.CUgraph;
import jcuda.driver.CUgraphExec;
import jcuda.driver.CUgraphNode;
import jcuda.driver.CUmipmappedArray;
import jcuda.driver.CUstream;

/** A graph copies between arrays and writes to a surface, before and after a restore. */
public final class ArraysInGraphs {
    private ArraysInGraphs() {}

    public static void main(String[] args) throws Exception {
        CUcontext context = Cuda.context();
        CUfunction stir = function(module("textures.ptx"), "stirSurface");
        CUarray volume = array(4, 4, 4, INT, 1, CUDA_ARRAY3D_SURFACE_LDST);
        CUdeviceptr surface = stored(surface(volume));
        CUmipmappedArray mipmap = new CUmipmappedArray();
        ok(cuMipmappedArrayCreate(mipmap, shape(6, 6, 4, INT, 1, 0), 2));
        CUarray level = level(mipmap, 1);
        fill(level, 1);
        CUDA_MEMCPY3D copy = whole(level);
        copy.srcArray = volume;
        copy.srcXInBytes = 4;
        copy.srcZ = 2;
        CUstream stream = Nodes.stream();
        Nodes.begin(stream);
        launch(stir, 64, stream, surface, Geometry.VOLUME.code, 1);
        ok(cuMemcpy3DAsync(copy, stream));
        CUgraph captured = Nodes.end(stream);
        CUgraphExec exec = Nodes.instantiate(captured);
        Nodes.run(exec, stream);
        Steps.cut();

        Nodes.run(exec, stream);
        show("level", describe(level));
        ok(cuMipmappedArrayDestroy(mipmap));
        Steps.refused("array has been destroyed");
        ok(cuGraphExecDestroy(exec));
        ok(cuGraphDestroy(captured));
        CUdeviceptr memory = Cuda.counting(64);
        copy = whole(volume);
        copy.dstMemoryType = CU_MEMORYTYPE_DEVICE;
        copy.dstDevice = memory;
        CUgraph built = Nodes.graph();
        ok(cuGraphAddMemcpyNode(new CUgraphNode(), built, null, 0, copy, context));
        Steps.cut();

        Nodes.run(Nodes.instantiate(built), stream);
        show("memory", digest(memory, 64));
    }
}
