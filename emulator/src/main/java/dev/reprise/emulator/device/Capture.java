package dev.reprise.emulator.device;

import dev.reprise.cuda.DriverException;
import dev.reprise.emulator.base.Result;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** One stream capture, across all the streams that have joined it. */
final class Capture {
    final Graph graph = new Graph();
    final Stream origin;
    final int mode;
    final long thread = Contexts.thread();

    /** What each stream's next node will depend on. */
    final Map<Stream, List<Graph.Node>> tails = new LinkedHashMap<>();

    boolean isInvalid;

    Capture(Stream origin, int mode) {
        this.origin = origin;
        this.mode = mode;
        join(origin, List.of());
    }

    void add(Stream stream, Operation operation) {
        requireValid();
        tails.put(stream, List.of(graph.add(operation, tail(stream))));
    }

    List<Graph.Node> tail(Stream stream) {
        return tails.getOrDefault(stream, List.of());
    }

    void join(Stream stream, List<Graph.Node> after) {
        Set<Graph.Node> both = new LinkedHashSet<>(tail(stream));
        both.addAll(after);
        tails.put(stream, List.copyOf(both));
        stream.capture = this;
    }

    boolean isOpen() {
        return origin.capture == this;
    }

    /** Whether the first stream has waited for all the others. */
    boolean isJoined() {
        return graph.nodes.stream()
                .allMatch(node ->
                        tail(origin).contains(node) || graph.edges.stream().anyMatch(edge -> edge.from() == node));
    }

    void close() {
        tails.keySet().forEach(stream -> stream.capture = null);
    }

    void requireValid() {
        Result.STREAM_CAPTURE_INVALIDATED.unless(!isInvalid, "an earlier call has invalidated the capture");
    }

    DriverException invalidate(Result result, String reason) {
        isInvalid = true;
        return result.because(reason);
    }
}
