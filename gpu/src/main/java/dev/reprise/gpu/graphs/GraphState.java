package dev.reprise.gpu.graphs;

import dev.reprise.gpu.CudaState;
import dev.reprise.gpu.Part;

/** Graphs, captures and callbacks. */
public final class GraphState implements Part {
    public GraphState(CudaState state) {}

    @Override
    public String name() {
        return "graphs";
    }
}
