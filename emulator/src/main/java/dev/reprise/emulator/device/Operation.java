package dev.reprise.emulator.device;

import dev.reprise.cuda.NodeParams;
import java.util.function.Consumer;

/**
 * What a node of a graph does.
 *
 * @param issue puts it in a stream, at each launch
 */
record Operation(NodeParams params, Consumer<Stream> issue) {
    /** Work that cannot be read back looks like a kernel that nobody has loaded, as a library's does. */
    static final NodeParams OPAQUE = NodeParams.of(NodeParams.KERNEL, new long[NodeParams.KERNEL_WORDS]);

    static NodeParams copy(Grid to, Grid from, long width, long height, long depth) {
        long[] words = new long[NodeParams.DEPTH + 1];
        from.describe(words, NodeParams.SOURCE);
        to.describe(words, NodeParams.TARGET);
        words[NodeParams.WIDTH] = width;
        words[NodeParams.HEIGHT] = height;
        words[NodeParams.DEPTH] = depth;
        return NodeParams.of(NodeParams.MEMCPY, words);
    }

    static NodeParams set(long address, long pitch, long value, int elementBytes, long width, long height) {
        return NodeParams.of(NodeParams.MEMSET, address, pitch, value & 0xffffffffL, elementBytes, width, height);
    }
}
