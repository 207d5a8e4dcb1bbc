package dev.reprise.cuda;

import java.util.function.LongConsumer;

/** The part of {@link Driver} for graphs, captures and host functions. */
public interface GraphDriver {
    /** The {@code CUstreamCaptureMode} that forbids a thread no call. */
    int RELAXED = 2;

    /** In relaxed mode. */
    void streamBeginCapture(long stream);

    long streamEndCapture(long stream);

    int threadExchangeStreamCaptureMode(int mode);

    /** Whether the stream's work is done. */
    boolean streamQuery(long stream);

    /** Whether this is an address of device, managed or pinned memory. */
    boolean knowsAddress(long address);

    long create();

    void destroy(long graph);

    long[] getNodes(long graph);

    long[] getRootNodes(long graph);

    long[] nodeGetDependencies(long node);

    long[] nodeGetDependentNodes(long node);

    /** Each edge is two words: from, to. */
    long[] getEdges(long graph);

    void addDependencies(long graph, long[] edges);

    long nodeFindInClone(long node, long clone);

    /** A node of a type that {@link NodeParams} does not describe has no words. */
    NodeParams nodeGetParams(long node);

    /** Adds a node without edges, in the current context. A child node starts with an empty graph. */
    long addNode(long graph, NodeParams params);

    long instantiate(long graph, long flags);

    /** Names what runs Reprise's host functions, given their ids. It is called on a thread of the driver's. */
    void runHostFunctionsWith(LongConsumer runner);

    void launchHostFunc(long stream, long id);

    void hostNodeSetParams(long node, long id);

    void execHostNodeSetParams(long exec, long node, long id);
}
