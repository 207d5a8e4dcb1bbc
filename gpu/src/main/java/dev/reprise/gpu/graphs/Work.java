package dev.reprise.gpu.graphs;

import static dev.reprise.cuda.NodeParams.SOURCE;
import static dev.reprise.cuda.NodeParams.TARGET;

import dev.reprise.cuda.NodeParams;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/** What a node does, with stable handles. Immutable, so that copies share it. */
final class Work {
    final NodeParams params;

    /** Where it runs; 0 if that does not matter. */
    final long context;

    /** Its context, and the function, event or arrays that it names. */
    final List<Use> uses;

    final HostFunctions.@Nullable Function host;

    /** Why it cannot be rebuilt, whatever becomes of those. */
    final @Nullable String flaw;

    /** A resource, told apart from a later one with the same handle. */
    static final class Use {
        boolean hasEnded;
    }

    Work(
            NodeParams params,
            long context,
            List<Use> uses,
            HostFunctions.@Nullable Function host,
            @Nullable String flaw) {
        this.params = params;
        this.context = context;
        this.uses = uses;
        this.host = host;
        this.flaw = flaw;
    }

    static Work flawed(String flaw) {
        return new Work(NodeParams.of(-1), 0, List.of(), null, flaw);
    }

    /** The indexes of the words that are handles. */
    static int[] handleWords(NodeParams params) {
        return switch (params.type()) {
            case NodeParams.KERNEL, NodeParams.WAIT, NodeParams.RECORD -> new int[] {0};
            case NodeParams.MEMCPY ->
                Arrays.copyOfRange(
                        new int[] {params.place(SOURCE), params.place(TARGET)},
                        params.isArray(SOURCE) ? 0 : 1,
                        params.isArray(TARGET) ? 2 : 1);
            default -> new int[0];
        };
    }

    static NodeParams translated(NodeParams params, LongUnaryOperator handles) {
        long[] words = params.words().clone();
        for (int index : handleWords(params)) {
            words[index] = handles.applyAsLong(words[index]);
        }
        return params.with(words);
    }

    /** The first and the last byte of each range of memory that a copy or a memset touches. */
    static long[] addresses(NodeParams params) {
        long[] w = params.words();
        if (params.type() == NodeParams.MEMSET) {
            return new long[] {w[0], w[0] + Math.max(0, w[5] - 1) * w[1] + w[4] * w[3] - 1};
        }
        long[] found = new long[4];
        int count = 0;
        for (int end = SOURCE; params.type() == NodeParams.MEMCPY && end <= TARGET; end += TARGET) {
            if (!params.isArray(end)) {
                long lastRow = Math.max(0, w[NodeParams.DEPTH] - 1) * w[end + NodeParams.ROWS]
                        + Math.max(0, w[NodeParams.HEIGHT] - 1);
                found[count++] = params.start(end);
                found[count++] = params.start(end) + lastRow * w[end + NodeParams.PITCH] + w[NodeParams.WIDTH] - 1;
            }
        }
        return Arrays.copyOf(found, count);
    }
}
