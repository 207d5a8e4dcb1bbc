package dev.reprise.suite.programs;

import static dev.reprise.suite.programs.Cuda.digest;
import static dev.reprise.suite.programs.Cuda.ok;
import static dev.reprise.suite.programs.Cuda.parameters;
import static dev.reprise.suite.programs.Cuda.show;
import static dev.reprise.suite.programs.Nodes.after;
import static dev.reprise.suite.programs.Nodes.begin;
import static dev.reprise.suite.programs.Nodes.copy;
import static dev.reprise.suite.programs.Nodes.end;
import static dev.reprise.suite.programs.Nodes.graph;
import static dev.reprise.suite.programs.Nodes.instantiate;
import static dev.reprise.suite.programs.Nodes.kernel;
import static dev.reprise.suite.programs.Nodes.run;
import static dev.reprise.suite.programs.Nodes.stream;
import static jcuda.driver.JCudaDriver.cuArrayCreate;
import static jcuda.driver.JCudaDriver.cuGraphAddMemcpyNode;
import static jcuda.driver.JCudaDriver.cuGraphDestroy;
import static jcuda.driver.JCudaDriver.cuGraphExecKernelNodeSetParams;
import static jcuda.driver.JCudaDriver.cuGraphKernelNodeGetAttribute;
import static jcuda.driver.JCudaDriver.cuGraphKernelNodeSetAttribute;
import static jcuda.driver.JCudaDriver.cuLaunchCooperativeKernel;
import static jcuda.driver.JCudaDriver.cuMemAllocAsync;
import static jcuda.driver.JCudaDriver.cuMemFreeAsync;
import static jcuda.driver.JCudaDriver.cuMemcpyDtoDAsync;

import dev.reprise.suite.Needs;
import dev.reprise.suite.Steps;
import jcuda.driver.CUDA_ARRAY_DESCRIPTOR;
import jcuda.driver.CUDA_MEMCPY3D;
import jcuda.driver.CUarray;
import jcuda.driver.CUarray_format;
import jcuda.driver.CUcontext;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUfunction;
import jcuda.driver.CUgraph;
import jcuda.driver.CUgraphExec;
import jcuda.driver.CUgraphNode;
import jcuda.driver.CUkernelNodeAttrID;
import jcuda.driver.CUkernelNodeAttrValue;
import jcuda.driver.CUmemorytype;
import jcuda.driver.CUstream;

/** A kernel node keeps its attributes, and a copy its arrays and three dimensions. A memory node is refused. */
@Needs(gpu = true)
public final class GraphAttributes {
    private static final int COUNT = Nodes.COUNT;

    private GraphAttributes() {}

    public static void main(String[] args) throws Exception {
        CUcontext context = Cuda.context();
        CUfunction stir = Cuda.stir();
        CUstream stream = stream();
        CUdeviceptr a = Nodes.values();
        CUdeviceptr b = Nodes.values();
        begin(stream);
        ok(cuLaunchCooperativeKernel(stir, 1, 1, 1, COUNT, 1, 1, 0, stream, parameters(a, 1)));
        CUgraphExec captured = instantiate(end(stream));

        CUgraph graph = graph();
        CUgraphNode node = Nodes.add(graph, kernel(stir, a, 2));
        CUkernelNodeAttrValue value = new CUkernelNodeAttrValue();
        value.cooperative = 1;
        ok(cuGraphKernelNodeSetAttribute(node, CUkernelNodeAttrID.CU_KERNEL_NODE_ATTRIBUTE_COOPERATIVE, value));
        CUDA_MEMCPY3D box = copy(b, a, 8);
        box.Height = 2;
        box.Depth = 3;
        box.srcXInBytes = 4;
        box.dstZ = 1;
        box.srcPitch = 16;
        box.srcHeight = 4;
        box.dstPitch = 32;
        box.dstHeight = 2;
        ok(cuGraphAddMemcpyNode(new CUgraphNode(), graph, after(node), 1, box, context));
        CUgraphExec built = instantiate(graph);
        ok(cuGraphExecKernelNodeSetParams(built, node, kernel(stir, a, 3)));

        CUarray array = new CUarray();
        CUDA_ARRAY_DESCRIPTOR shape = new CUDA_ARRAY_DESCRIPTOR();
        shape.Width = 4;
        shape.Height = 2;
        shape.Format = CUarray_format.CU_AD_FORMAT_UNSIGNED_INT32;
        shape.NumChannels = 1;
        ok(cuArrayCreate(array, shape));
        CUDA_MEMCPY3D in = copy(b, a.withByteOffset(8), 12);
        in.dstMemoryType = CUmemorytype.CU_MEMORYTYPE_ARRAY;
        in.dstArray = array;
        in.dstXInBytes = 4;
        CUDA_MEMCPY3D out = copy(b, a, 8);
        out.srcMemoryType = CUmemorytype.CU_MEMORYTYPE_ARRAY;
        out.srcArray = array;
        out.srcXInBytes = 8;
        CUgraph copies = graph();
        CUgraphNode first = new CUgraphNode();
        ok(cuGraphAddMemcpyNode(first, copies, null, 0, in, context));
        ok(cuGraphAddMemcpyNode(new CUgraphNode(), copies, after(first), 1, out, context));

        CUdeviceptr scratch = new CUdeviceptr();
        begin(stream);
        ok(cuMemAllocAsync(scratch, Nodes.BYTES, stream));
        ok(cuMemcpyDtoDAsync(scratch, a, Nodes.BYTES, stream));
        ok(cuMemFreeAsync(scratch, stream));
        CUgraph allocating = end(stream);
        Steps.refused("a memory node");
        ok(cuGraphDestroy(allocating));
        Steps.cut();

        value = new CUkernelNodeAttrValue();
        ok(cuGraphKernelNodeGetAttribute(node, CUkernelNodeAttrID.CU_KERNEL_NODE_ATTRIBUTE_COOPERATIVE, value));
        run(captured, stream);
        run(built, stream);
        run(instantiate(copies), stream);
        show("cooperative", value.cooperative);
        show("values", digest(a, COUNT) + " " + digest(b, COUNT));
    }
}
