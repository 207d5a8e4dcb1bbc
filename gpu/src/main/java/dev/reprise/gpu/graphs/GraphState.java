package dev.reprise.gpu.graphs;

import dev.reprise.gpu.CudaState;
import dev.reprise.gpu.Part;

/** Graphs, captures and callbacks. */
public final class GraphState implements Part {
    final Captures captures = new Captures();

    public GraphState(CudaState state) {}

    /** Whether a stream capture is open anywhere in the process. It is cheap, and takes no lock. */
    public boolean isCapturing() {
        return captures.any();
    }

    @Override
    public String name() {
        return "graphs";
    }
}
