package dev.reprise.gpu.libcuda;

import org.jspecify.annotations.Nullable;

/** The symbols of {@code libcuda} for graphs. Where a call has several versions, these are those of CUDA 11. */
final class LibGraphs {
    static {
        NativeDriver.bind(LibGraphs.class);
    }

    /** Apart, since drivers before CUDA 12.4 lack it. */
    static final class Parameters {
        private Parameters() {}

        static native int cuFuncGetParamInfo(long function, long index, long offset, long bytes);
    }

    private LibGraphs() {}

    static native int cuStreamBeginCapture_v2(long stream, int mode);

    static native int cuStreamEndCapture(long stream, long[] graph);

    static native int cuThreadExchangeStreamCaptureMode(int[] mode);

    static native int cuStreamQuery(long stream);

    static native int cuPointerGetAttribute(long[] value, int attribute, long address);

    static native int cuLaunchHostFunc(long stream, long function, long data);

    static native int cuGraphCreate(long[] graph, int flags);

    static native int cuGraphDestroy(long graph);

    static native int cuGraphGetNodes(long graph, long @Nullable [] nodes, long[] count);

    static native int cuGraphGetRootNodes(long graph, long @Nullable [] nodes, long[] count);

    static native int cuGraphNodeGetDependencies(long node, long @Nullable [] nodes, long[] count);

    static native int cuGraphNodeGetDependentNodes(long node, long @Nullable [] nodes, long[] count);

    static native int cuGraphGetEdges(long graph, long @Nullable [] from, long @Nullable [] to, long[] count);

    static native int cuGraphAddDependencies(long graph, long[] from, long[] to, long count);

    static native int cuGraphNodeFindInClone(long[] found, long node, long clone);

    static native int cuGraphInstantiateWithFlags(long[] exec, long graph, long flags);

    static native int cuGraphNodeGetType(long node, long type);

    static native int cuGraphKernelNodeGetParams(long node, long params);

    static native int cuGraphKernelNodeGetAttribute(long node, int attribute, long value);

    static native int cuGraphKernelNodeSetAttribute(long node, int attribute, long[] value);

    static native int cuGraphMemcpyNodeGetParams(long node, long[] params);

    static native int cuGraphMemsetNodeGetParams(long node, long[] params);

    static native int cuGraphHostNodeGetParams(long node, long[] params);

    static native int cuGraphHostNodeSetParams(long node, long[] params);

    static native int cuGraphExecHostNodeSetParams(long exec, long node, long[] params);

    static native int cuGraphChildGraphNodeGetGraph(long node, long[] graph);

    static native int cuGraphEventWaitNodeGetEvent(long node, long[] event);

    static native int cuGraphEventRecordNodeGetEvent(long node, long[] event);

    static native int cuGraphAddKernelNode(long[] node, long graph, long after, long count, long[] params);

    static native int cuGraphAddMemcpyNode(
            long[] node, long graph, long after, long count, long[] params, long context);

    static native int cuGraphAddMemsetNode(
            long[] node, long graph, long after, long count, long[] params, long context);

    static native int cuGraphAddHostNode(long[] node, long graph, long after, long count, long[] params);

    static native int cuGraphAddChildGraphNode(long[] node, long graph, long after, long count, long child);

    static native int cuGraphAddEmptyNode(long[] node, long graph, long after, long count);

    static native int cuGraphAddEventWaitNode(long[] node, long graph, long after, long count, long event);

    static native int cuGraphAddEventRecordNode(long[] node, long graph, long after, long count, long event);
}
