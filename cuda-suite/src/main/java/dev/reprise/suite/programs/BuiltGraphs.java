package dev.reprise.suite.programs;

import static dev.reprise.suite.programs.Cuda.digest;
import static dev.reprise.suite.programs.Cuda.ok;
import static dev.reprise.suite.programs.Cuda.show;
import static dev.reprise.suite.programs.Nodes.after;
import static dev.reprise.suite.programs.Nodes.copy;
import static dev.reprise.suite.programs.Nodes.graph;
import static dev.reprise.suite.programs.Nodes.instantiate;
import static dev.reprise.suite.programs.Nodes.kernel;
import static dev.reprise.suite.programs.Nodes.memset;
import static dev.reprise.suite.programs.Nodes.run;
import static dev.reprise.suite.programs.Nodes.stream;
import static jcuda.driver.JCudaDriver.cuGraphAddChildGraphNode;
import static jcuda.driver.JCudaDriver.cuGraphAddDependencies;
import static jcuda.driver.JCudaDriver.cuGraphAddEmptyNode;
import static jcuda.driver.JCudaDriver.cuGraphAddMemcpyNode;
import static jcuda.driver.JCudaDriver.cuGraphAddMemsetNode;
import static jcuda.driver.JCudaDriver.cuGraphChildGraphNodeGetGraph;
import static jcuda.driver.JCudaDriver.cuGraphClone;
import static jcuda.driver.JCudaDriver.cuGraphDestroy;
import static jcuda.driver.JCudaDriver.cuGraphDestroyNode;
import static jcuda.driver.JCudaDriver.cuGraphExecChildGraphNodeSetParams;
import static jcuda.driver.JCudaDriver.cuGraphExecDestroy;
import static jcuda.driver.JCudaDriver.cuGraphExecKernelNodeSetParams;
import static jcuda.driver.JCudaDriver.cuGraphExecMemcpyNodeSetParams;
import static jcuda.driver.JCudaDriver.cuGraphExecMemsetNodeSetParams;
import static jcuda.driver.JCudaDriver.cuGraphGetEdges;
import static jcuda.driver.JCudaDriver.cuGraphGetNodes;
import static jcuda.driver.JCudaDriver.cuGraphKernelNodeGetParams;
import static jcuda.driver.JCudaDriver.cuGraphKernelNodeSetParams;
import static jcuda.driver.JCudaDriver.cuGraphLaunch;
import static jcuda.driver.JCudaDriver.cuGraphNodeFindInClone;

import dev.reprise.suite.Steps;
import java.util.List;
import jcuda.driver.CUDA_KERNEL_NODE_PARAMS;
import jcuda.driver.CUcontext;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUfunction;
import jcuda.driver.CUgraph;
import jcuda.driver.CUgraphExec;
import jcuda.driver.CUgraphNode;
import jcuda.driver.CUstream;

/** Graphs built by hand, their clones and children, and executable graphs that differ from their sources. */
public final class BuiltGraphs {
    private static final int COUNT = Nodes.COUNT;

    private BuiltGraphs() {}

    public static void main(String[] args) throws Exception {
        CUcontext context = Cuda.context();
        CUfunction stir = Cuda.stir();
        CUstream stream = stream();
        CUdeviceptr a = Nodes.values();
        CUdeviceptr b = Nodes.values();

        CUgraph inner = graph();
        CUgraphNode innerLast = Nodes.add(inner, kernel(stir, b, 2), Nodes.add(inner, kernel(stir, b, 1)));
        CUgraph graph = graph();
        CUgraphNode last = Nodes.add(graph, kernel(stir, b, 3));
        CUgraphNode set = new CUgraphNode();
        ok(cuGraphAddMemsetNode(set, graph, null, 0, memset(a, 7, 8), context));
        CUgraphNode first = Nodes.add(graph, kernel(stir, a, 4), set);
        CUgraphNode copied = new CUgraphNode();
        ok(cuGraphAddMemcpyNode(copied, graph, after(first), 1, copy(b, a, 100), context));
        CUgraphNode child = new CUgraphNode();
        ok(cuGraphAddChildGraphNode(child, graph, after(copied), 1, inner));
        CUgraphNode empty = new CUgraphNode();
        ok(cuGraphAddEmptyNode(empty, graph, after(child, set), 2));
        ok(cuGraphAddDependencies(graph, after(empty), after(last), 1));
        CUgraphNode doomed = Nodes.add(graph, kernel(stir, a, 5), last);
        CUgraph embedded = new CUgraph();
        ok(cuGraphChildGraphNodeGetGraph(child, embedded));

        CUgraphNode embeddedLast = new CUgraphNode();
        ok(cuGraphNodeFindInClone(embeddedLast, innerLast, embedded));

        CUgraphExec exec = instantiate(graph);
        CUgraph clone = new CUgraph();
        ok(cuGraphClone(clone, graph));
        CUgraphNode cloned = new CUgraphNode();
        ok(cuGraphNodeFindInClone(cloned, first, clone));
        CUgraphExec orphan = instantiate(inner);
        ok(cuGraphDestroy(inner));
        ok(cuGraphDestroyNode(doomed));
        ok(cuGraphKernelNodeSetParams(last, kernel(stir, b, 6)));

        for (int step = 0; step < 3; step++) {
            ok(cuGraphExecKernelNodeSetParams(exec, first, kernel(stir, a, 10 + step)));
            ok(cuGraphExecMemsetNodeSetParams(exec, set, memset(a, 20 + step, 8), context));
            ok(cuGraphExecMemcpyNodeSetParams(exec, copied, copy(b.withByteOffset(4L * step), a, 100), context));
            CUgraph other = graph();
            Nodes.add(other, kernel(stir, b, 30 + step), Nodes.add(other, kernel(stir, a, 40 + step)));
            ok(cuGraphExecChildGraphNodeSetParams(exec, child, other));
            ok(cuGraphDestroy(other));
            if (step == 1) {
                ok(cuGraphExecKernelNodeSetParams(exec, embeddedLast, kernel(stir, b, 7)));
            }
            ok(cuGraphKernelNodeSetParams(cloned, kernel(stir, a, 50 + step)));
            ok(cuGraphLaunch(exec, stream));
            Steps.cut();

            for (CUgraphExec each : List.of(exec, orphan, instantiate(graph), instantiate(clone))) {
                run(each, stream);
                show("step " + step, digest(a, COUNT) + " " + digest(b, COUNT));
            }
            CUgraphNode found = new CUgraphNode();
            ok(cuGraphNodeFindInClone(found, first, clone));
            CUgraph inside = new CUgraph();
            ok(cuGraphChildGraphNodeGetGraph(child, inside));
            CUDA_KERNEL_NODE_PARAMS params = new CUDA_KERNEL_NODE_PARAMS();
            ok(cuGraphKernelNodeGetParams(last, params));
            show("the same handles", List.of(found.equals(cloned), inside.equals(embedded), params.func.equals(stir)));
            show("sizes", List.of(size(graph), size(clone), size(embedded)));
            last = Nodes.add(graph, kernel(stir, b, 60 + step), last);
        }
        show("destroyed", List.of(cuGraphExecDestroy(exec), cuGraphDestroy(graph), cuGraphDestroy(clone)));
    }

    private static String size(CUgraph graph) {
        long[] nodes = new long[1];
        long[] edges = new long[1];
        ok(cuGraphGetNodes(graph, null, nodes));
        ok(cuGraphGetEdges(graph, null, null, edges));
        return nodes[0] + " nodes and " + edges[0] + " edges";
    }
}
