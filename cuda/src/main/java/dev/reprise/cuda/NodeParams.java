package dev.reprise.cuda;

/**
 * What one node of a graph does.
 *
 * <table>
 * <caption>The words of each type</caption>
 * <tr><td>kernel<td>the function; grid, block and shared bytes; from {@link #ATTRIBUTES} on, whether it is cooperative,
 *     and its priority
 * <tr><td>memcpy, memset<td>the {@code CUDA_MEMCPY3D} or {@code CUDA_MEMSET_NODE_PARAMS}, one field a word
 * <tr><td>host<td>the id of one of Reprise's host functions, or 0 for any other
 * <tr><td>child<td>the graph inside the node
 * <tr><td>wait, record<td>the event
 * </table>
 *
 * @param type a {@code CUgraphNodeType}
 * @param arguments a kernel's, laid out as the kernel reads them
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and nothing writes to the arrays.
public record NodeParams(int type, long[] words, byte[] arguments) {
    public static final int KERNEL = 0;
    public static final int MEMCPY = 1;
    public static final int MEMSET = 2;
    public static final int HOST = 3;
    public static final int CHILD = 4;
    public static final int EMPTY = 5;
    public static final int WAIT = 6;
    public static final int RECORD = 7;

    public static final int ATTRIBUTES = 8;
    public static final int KERNEL_WORDS = 10;

    /** Where a copy's two ends start, and then its extent. */
    public static final int SOURCE = 0;

    public static final int TARGET = 11;
    public static final int WIDTH = 22;
    public static final int HEIGHT = 23;
    public static final int DEPTH = 24;

    /** Within an end, after x, y, z and the level. Its host, device and array words follow, in that order. */
    public static final int MEMORY_TYPE = 4;

    public static final int PITCH = 9;
    public static final int ROWS = 10;

    public static final int IN_HOST = 1;
    public static final int IN_DEVICE = 2;
    public static final int IN_ARRAY = 3;

    public static NodeParams of(int type, long... words) {
        return new NodeParams(type, words, new byte[0]);
    }

    public NodeParams with(long[] otherWords) {
        return new NodeParams(type, otherWords, arguments);
    }

    public boolean isArray(int end) {
        return words[end + MEMORY_TYPE] == IN_ARRAY;
    }

    /** The index of the word that holds the address or array of a copy's end. */
    public int place(int end) {
        int memoryType = (int) words[end + MEMORY_TYPE];
        return end + MEMORY_TYPE + (memoryType > IN_ARRAY ? IN_DEVICE : memoryType);
    }

    /** The first byte that a copy touches at an end that is not an array. */
    public long start(int end) {
        long row = words[end + 2] * words[end + ROWS] + words[end + 1];
        return words[place(end)] + row * words[end + PITCH] + words[end];
    }
}
