package dev.reprise.gpu.graphs;

import dev.reprise.cuda.GraphDriver;
import dev.reprise.gpu.CudaState;
import dev.reprise.gpu.jcuda.Call;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Answers the queries that list nodes. JCuda gives the driver an uninitialised length for their arrays, which is right
 * only if the stack still holds it from the call that counted. So JCuda only counts here, and Reprise fills the arrays.
 */
final class ListCalls {
    private ListCalls() {}

    static void list(CudaState state, Call call) {
        int last = call.arity() - 1;
        @Nullable Object[] counting = GraphCalls.arguments(call);
        Arrays.fill(counting, 1, last, null);
        if (!GraphCalls.proceedWith(state, call, counting) || call.optional(1) == null) {
            return;
        }
        GraphDriver driver = state.driver().graphs();
        long real = state.handles.real(call.handleAt(0));
        long[] found =
                switch (call.name()) {
                    case "cuGraphGetNodes" -> driver.getNodes(real);
                    case "cuGraphGetRootNodes" -> driver.getRootNodes(real);
                    case "cuGraphNodeGetDependencies" -> driver.nodeGetDependencies(real);
                    case "cuGraphNodeGetDependentNodes" -> driver.nodeGetDependentNodes(real);
                    default -> driver.getEdges(real);
                };
        long[] count = (long[]) call.argument(last);
        int columns = last - 1;
        for (int column = 0; column < columns; column++) {
            if (call.optional(1 + column) instanceof Object[] nodes) {
                Arrays.fill(nodes, null);
                count[0] = Math.min(count[0], nodes.length);
                for (int i = 0; i < count[0]; i++) {
                    nodes[i] = ExecCalls.node(call, state.handles.stable(found[i * columns + column]));
                }
            }
        }
    }
}
