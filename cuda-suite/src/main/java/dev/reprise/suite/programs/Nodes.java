package dev.reprise.suite.programs;

import static dev.reprise.suite.programs.Cuda.counting;
import static dev.reprise.suite.programs.Cuda.ok;
import static dev.reprise.suite.programs.Cuda.parameters;
import static jcuda.driver.JCudaDriver.cuCtxSynchronize;
import static jcuda.driver.JCudaDriver.cuEventCreate;
import static jcuda.driver.JCudaDriver.cuGraphAddKernelNode;
import static jcuda.driver.JCudaDriver.cuGraphCreate;
import static jcuda.driver.JCudaDriver.cuGraphInstantiate;
import static jcuda.driver.JCudaDriver.cuGraphLaunch;
import static jcuda.driver.JCudaDriver.cuStreamBeginCapture;
import static jcuda.driver.JCudaDriver.cuStreamCreate;
import static jcuda.driver.JCudaDriver.cuStreamEndCapture;
import static jcuda.driver.JCudaDriver.cuStreamSynchronize;

import java.util.List;
import jcuda.driver.CUDA_HOST_NODE_PARAMS;
import jcuda.driver.CUDA_KERNEL_NODE_PARAMS;
import jcuda.driver.CUDA_MEMCPY3D;
import jcuda.driver.CUDA_MEMSET_NODE_PARAMS;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUevent;
import jcuda.driver.CUfunction;
import jcuda.driver.CUgraph;
import jcuda.driver.CUgraphExec;
import jcuda.driver.CUgraphNode;
import jcuda.driver.CUmemorytype;
import jcuda.driver.CUstream;
import jcuda.driver.CUstreamCaptureMode;
import jcuda.driver.CUstream_flags;
import jcuda.driver.JCudaDriver;

/** The steps that the programs with graphs share. */
final class Nodes {
    static final int COUNT = 64;
    static final int BYTES = COUNT * Integer.BYTES;

    private Nodes() {}

    static CUstream stream() {
        CUstream stream = new CUstream();
        ok(cuStreamCreate(stream, CUstream_flags.CU_STREAM_NON_BLOCKING));
        return stream;
    }

    static CUevent event() {
        CUevent event = new CUevent();
        ok(cuEventCreate(event, 0));
        return event;
    }

    /** As {@link Cuda#counting}, and ready for streams that do not wait for the default one. */
    static CUdeviceptr values() {
        CUdeviceptr values = counting(COUNT);
        ok(cuCtxSynchronize());
        return values;
    }

    static CUgraph graph() {
        CUgraph graph = new CUgraph();
        ok(cuGraphCreate(graph, 0));
        return graph;
    }

    static void begin(CUstream stream) {
        ok(cuStreamBeginCapture(stream, CUstreamCaptureMode.CU_STREAM_CAPTURE_MODE_THREAD_LOCAL));
    }

    static CUgraph end(CUstream stream) {
        CUgraph graph = new CUgraph();
        ok(cuStreamEndCapture(stream, graph));
        return graph;
    }

    static CUgraphExec instantiate(CUgraph graph) {
        CUgraphExec exec = new CUgraphExec();
        ok(instantiate(exec, graph));
        return exec;
    }

    /** JCuda 11.8 takes a node and a log where 12.6 takes flags. */
    static int instantiate(CUgraphExec exec, CUgraph graph) {
        try {
            return cuGraphInstantiate(exec, graph, 0);
        } catch (NoSuchMethodError older) {
            try {
                return (Integer) JCudaDriver.class
                        .getMethod(
                                "cuGraphInstantiate",
                                CUgraphExec.class,
                                CUgraph.class,
                                CUgraphNode.class,
                                byte[].class,
                                long.class)
                        .invoke(null, exec, graph, new CUgraphNode(), new byte[1], 1L);
            } catch (ReflectiveOperationException e) {
                throw new IllegalStateException(e);
            }
        }
    }

    static void run(CUgraphExec exec, CUstream stream) {
        ok(cuGraphLaunch(exec, stream));
        ok(cuStreamSynchronize(stream));
    }

    static CUgraphNode[] after(CUgraphNode... nodes) {
        return nodes;
    }

    static CUgraphNode add(CUgraph graph, CUDA_KERNEL_NODE_PARAMS params, CUgraphNode... after) {
        CUgraphNode node = new CUgraphNode();
        ok(cuGraphAddKernelNode(node, graph, after, after.length, params));
        return node;
    }

    static CUDA_KERNEL_NODE_PARAMS kernel(CUfunction function, Object... arguments) {
        CUDA_KERNEL_NODE_PARAMS params = new CUDA_KERNEL_NODE_PARAMS();
        params.func = function;
        params.gridDimX = 2;
        params.gridDimY = 1;
        params.gridDimZ = 1;
        params.blockDimX = COUNT / 2;
        params.blockDimY = 1;
        params.blockDimZ = 1;
        params.kernelParams = parameters(arguments);
        return params;
    }

    static CUDA_MEMCPY3D copy(CUdeviceptr to, CUdeviceptr from, int bytes) {
        CUDA_MEMCPY3D params = new CUDA_MEMCPY3D();
        params.srcMemoryType = CUmemorytype.CU_MEMORYTYPE_DEVICE;
        params.srcDevice = from;
        params.dstMemoryType = CUmemorytype.CU_MEMORYTYPE_DEVICE;
        params.dstDevice = to;
        params.WidthInBytes = bytes;
        params.Height = 1;
        params.Depth = 1;
        return params;
    }

    static CUDA_MEMSET_NODE_PARAMS memset(CUdeviceptr to, int value, int count) {
        CUDA_MEMSET_NODE_PARAMS params = new CUDA_MEMSET_NODE_PARAMS();
        params.dst = to;
        params.value = value;
        params.elementSize = Integer.BYTES;
        params.width = count;
        params.height = 1;
        return params;
    }

    /** JCuda frees the function at its first call, so the node may run only once. */
    static CUDA_HOST_NODE_PARAMS host(List<Object> log, Object entry) {
        CUDA_HOST_NODE_PARAMS params = new CUDA_HOST_NODE_PARAMS();
        params.fn = log::add;
        params.userData = entry;
        return params;
    }
}
