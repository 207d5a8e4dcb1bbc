package dev.reprise.emulator;

import static dev.reprise.emulator.device.Turns.machine;

import dev.reprise.cuda.GraphDriver;
import dev.reprise.cuda.NodeParams;
import dev.reprise.emulator.device.Events;
import dev.reprise.emulator.device.Place;
import dev.reprise.emulator.kernel.Dim3;
import java.util.function.LongConsumer;

final class EmulatedGraphDriver implements GraphDriver {
    @SuppressWarnings("NullAway.Init") // Set before there is an id.
    private static volatile LongConsumer runner;

    @Override
    public void streamBeginCapture(long stream) {
        machine().captures.begin(stream, RELAXED);
    }

    @Override
    public long streamEndCapture(long stream) {
        return machine().captures.end(stream);
    }

    @Override
    public int threadExchangeStreamCaptureMode(int mode) {
        return machine().captures.exchangeMode(mode);
    }

    @Override
    public boolean streamQuery(long stream) {
        return machine().streams.isIdle(stream);
    }

    @Override
    public boolean knowsAddress(long address) {
        return machine().streams.reaches(address);
    }

    @Override
    public long create() {
        return machine().graphs.create(0);
    }

    @Override
    public void destroy(long graph) {
        machine().graphs.destroy(graph);
    }

    @Override
    public long[] getNodes(long graph) {
        return machine().graphs.nodes(graph);
    }

    @Override
    public long[] getRootNodes(long graph) {
        return machine().graphs.roots(graph);
    }

    @Override
    public long[] nodeGetDependencies(long node) {
        return machine().graphs.neighbours(node, true);
    }

    @Override
    public long[] nodeGetDependentNodes(long node) {
        return machine().graphs.neighbours(node, false);
    }

    @Override
    public long[] getEdges(long graph) {
        return machine().graphs.edges(graph);
    }

    @Override
    public void addDependencies(long graph, long[] edges) {
        for (int i = 0; i < edges.length; i += 2) {
            machine().graphs.connect(graph, edges[i], edges[i + 1], true);
        }
    }

    @Override
    public long nodeFindInClone(long node, long clone) {
        return machine().graphs.findInClone(node, clone);
    }

    @Override
    public NodeParams nodeGetParams(long node) {
        return machine().graphs.params(node);
    }

    @Override
    public long addNode(long graph, NodeParams params) {
        if (params.type() != NodeParams.CHILD) {
            return machine().graphs.addNode(graph, new long[0], stream -> issue(params, stream));
        }
        long empty = create();
        long node = machine().graphs.addChild(graph, new long[0], empty);
        destroy(empty);
        return node;
    }

    @Override
    public long instantiate(long graph, long flags) {
        return machine().execs.instantiate(graph, flags);
    }

    @Override
    public void runHostFunctionsWith(LongConsumer given) {
        runner = given;
    }

    @Override
    public void launchHostFunc(long stream, long id) {
        machine().streams.launchHost(stream, id, () -> runner.accept(id));
    }

    @Override
    public void hostNodeSetParams(long node, long id) {
        machine().graphs.setNode(node, stream -> launchHostFunc(stream, id));
    }

    @Override
    public void execHostNodeSetParams(long exec, long node, long id) {
        machine().execs.setNode(exec, node, stream -> launchHostFunc(stream, id));
    }

    private void issue(NodeParams params, long stream) {
        long[] w = params.words();
        switch (params.type()) {
            case NodeParams.KERNEL -> {
                Dim3 grid = new Dim3((int) w[1], (int) w[2], (int) w[3]);
                Dim3 block = new Dim3((int) w[4], (int) w[5], (int) w[6]);
                Place arguments = Place.of(params.arguments());
                machine().functions.launch(w[0], grid, block, (int) w[7], stream, (index, at) -> arguments.plus(at));
            }
            case NodeParams.MEMCPY -> machine().copies.copy(params, stream);
            case NodeParams.MEMSET -> machine().copies.set(w[0], w[1], w[2], (int) w[3], w[4], w[5], stream);
            case NodeParams.HOST -> launchHostFunc(stream, w[0]);
            case NodeParams.WAIT -> machine().events.makeStreamWait(stream, w[0], Events.EXTERNAL);
            case NodeParams.RECORD -> machine().events.record(w[0], stream, Events.EXTERNAL);
            default -> {}
        }
    }
}
