package dev.reprise.programs;

import static jcuda.driver.JCudaDriver.cuCtxCreate;
import static jcuda.driver.JCudaDriver.cuDeviceGet;
import static jcuda.driver.JCudaDriver.cuGraphAddDependencies;
import static jcuda.driver.JCudaDriver.cuGraphAddEmptyNode;
import static jcuda.driver.JCudaDriver.cuGraphCreate;
import static jcuda.driver.JCudaDriver.cuGraphDestroyNode;
import static jcuda.driver.JCudaDriver.cuGraphGetEdges;
import static jcuda.driver.JCudaDriver.cuGraphGetNodes;
import static jcuda.driver.JCudaDriver.cuGraphGetRootNodes;
import static jcuda.driver.JCudaDriver.cuGraphNodeGetDependencies;
import static jcuda.driver.JCudaDriver.cuGraphNodeGetDependentNodes;
import static jcuda.driver.JCudaDriver.cuInit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import jcuda.driver.CUcontext;
import jcuda.driver.CUdevice;
import jcuda.driver.CUgraph;
import jcuda.driver.CUgraphNode;
import jcuda.driver.JCudaDriver;

/** Lists a graph's nodes and edges by their places among the handles that it got when it added them. */
public final class GraphListing {
    private static final int NODES = 5;

    private static final List<CUgraphNode> added = new ArrayList<>();

    private GraphListing() {}

    public static void main(String[] args) throws Exception {
        JCudaDriver.setExceptionsEnabled(true);
        cuInit(0);
        CUdevice device = new CUdevice();
        cuDeviceGet(device, 0);
        cuCtxCreate(new CUcontext(), 0, device);
        CUgraph graph = new CUgraph();
        cuGraphCreate(graph, 0);
        for (int i = 0; i < NODES; i++) {
            added.add(new CUgraphNode());
            cuGraphAddEmptyNode(added.get(i), graph, null, 0);
        }
        for (int[] edge : new int[][] {{3, 4}, {0, 4}, {0, 2}, {1, 3}, {2, 4}}) {
            cuGraphAddDependencies(
                    graph, new CUgraphNode[] {added.get(edge[0])}, new CUgraphNode[] {added.get(edge[1])}, 1);
        }
        cuGraphDestroyNode(added.get(1));

        for (int round = 0; round < 3; round++) {
            CUgraphNode[][] lists = new CUgraphNode[6][NODES];
            long[] count = new long[1];
            cuGraphGetNodes(graph, lists[0], count);
            cuGraphGetRootNodes(graph, lists[1], count);
            cuGraphGetEdges(graph, lists[2], lists[3], count);
            cuGraphNodeGetDependencies(added.get(4), lists[4], count);
            cuGraphNodeGetDependentNodes(added.get(0), lists[5], count);
            Steps.print(Arrays.stream(lists).map(GraphListing::places).toList() + " " + count[0]);
        }
    }

    private static List<Integer> places(CUgraphNode[] nodes) {
        return Arrays.stream(nodes).map(added::indexOf).toList();
    }
}
