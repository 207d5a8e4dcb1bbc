package dev.reprise.gpu.graphs;

import dev.reprise.cuda.GraphDriver;
import dev.reprise.cuda.NodeParams;
import dev.reprise.gpu.CudaState;
import dev.reprise.replay.Current;
import dev.reprise.replay.Entry;
import dev.reprise.replay.Words;
import dev.reprise.seam.RepriseException;
import java.util.Collection;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes the region {@code gpu/graphs}, and builds what it describes. docs/cuda-graphs.md has the layout. */
final class GraphFormat {
    static final String REGION = "gpu/graphs";

    /** {@code RPGPUGRA}. */
    private static final long MAGIC = 0x4152475550475052L;

    private static final int VERSION = 1;

    private final CudaState state;
    private final Model model;
    private final GraphEvents events;
    private final GraphDriver driver;

    GraphFormat(CudaState state) {
        this.state = state;
        model = state.graphs.model();
        events = state.graphs.events();
        driver = state.driver().graphs();
    }

    byte[] write(Map<Long, Integer> threadModes) {
        Words.Writer out = new Words.Writer(MAGIC, VERSION).put(usesRegisteredMemory() ? 1 : 0, threadModes.size());
        threadModes.forEach((thread, mode) -> out.put(thread, mode));
        write(out, events.captured);
        write(out, events.ofGraphs);
        out.put(model.lastSerial, model.graphs.size());
        for (long handle : model.graphs.keySet()) {
            write(out, model.copy(handle));
        }
        out.put(model.execs.size());
        for (Exec exec : model.execs.values()) {
            write(out.put(exec.handle, exec.context, exec.flags), exec.graph);
        }
        return out.toBytes();
    }

    /** Returns false, with nothing built, if it must wait for the heap, which holds the registered buffers. */
    boolean restore(byte[] bytes, Map<Long, Integer> threadModes, boolean hasHeap) {
        Words.Reader in = new Words.Reader("graphs", bytes, MAGIC, VERSION);
        if (in.next() != 0 && !hasHeap) {
            return false;
        }
        for (int left = in.count(); left > 0; left--) {
            threadModes.put(in.next(), in.nextInt());
        }
        for (long event : in.longs()) {
            events.captureAgain(event);
        }
        for (long event : in.longs()) {
            events.ofGraphs.add(event);
        }
        model.lastSerial = in.next();
        for (int left = in.count(); left > 0; left--) {
            try (Current current = enter(0)) {
                Graph graph = build(in, driver.create(), true);
                model.graphs.put(graph.handle, graph);
            }
        }
        for (int left = in.count(); left > 0; left--) {
            long handle = in.next();
            long context = in.next();
            long flags = in.next();
            try (Current current = enter(context)) {
                long source = driver.create();
                Exec exec = new Exec(handle, context, flags, build(in, source, false));
                exec.rebuilt = source;
                state.handles.bind(handle, driver.instantiate(source, flags));
                model.add(exec);
            }
        }
        in.end();
        return true;
    }

    private boolean usesRegisteredMemory() {
        for (Node node : model.allNodes()) {
            for (long address : Work.addresses(node.work.params)) {
                if (state.host.isRegistered(address, 1)) {
                    return true;
                }
            }
        }
        return false;
    }

    private static void write(Words.Writer out, Collection<Long> words) {
        out.put(words.size());
        words.forEach(out::put);
    }

    private static void write(Words.Writer out, Graph graph) {
        out.put(graph.handle, graph.nodes.size());
        for (Node node : graph.nodes) {
            if (node.work.flaw != null) {
                throw new RepriseException(Model.refusal(node.work.flaw));
            }
            NodeParams params = node.work.params;
            out.put(node.handle, node.serial, node.origin, node.work.context, params.type());
            out.array(params.words()).array(params.arguments());
            if (node.child != null) {
                write(out, node.child);
            }
        }
        out.array(graph.edges);
    }

    /** Fills an empty real graph. The program has handles to it, unless it is the source of an executable graph. */
    private Graph build(Words.Reader in, long real, boolean isPrograms) {
        Graph graph = new Graph(in.next());
        long[] reals = new long[in.count()];
        for (int i = 0; i < reals.length; i++) {
            long handle = in.next();
            long serial = in.next();
            long origin = in.next();
            long context = in.next();
            NodeParams params = new NodeParams(in.nextInt(), in.longs(), in.bytes());
            Node node = new Node(handle, serial, model.works.of(params, context));
            node.origin = origin;
            try (Current current = enter(context)) {
                reals[i] = driver.addNode(real, Work.translated(params, state.handles::real));
            }
            if (params.type() == NodeParams.CHILD) {
                node.child = build(in, driver.nodeGetParams(reals[i]).words()[0], isPrograms);
            }
            graph.nodes.add(node);
            if (isPrograms) {
                state.handles.bind(handle, reals[i]);
                model.enter(graph, node);
            } else {
                node.rebuilt = reals[i];
            }
        }
        graph.edges = in.ints();
        long[] edges = new long[graph.edges.length];
        for (int i = 0; i < edges.length; i++) {
            edges[i] = reals[graph.edges[i]];
        }
        driver.addDependencies(real, edges);
        if (isPrograms) {
            state.handles.bind(graph.handle, real);
        }
        return graph;
    }

    /** For 0, any context that there is. Null if there is none, which a graph without work does not need. */
    private @Nullable Current enter(long context) {
        if (context != 0) {
            return state.enter(context);
        }
        for (Entry.Context any : state.log.contexts()) {
            if (any.active()) {
                return state.enter(any.handle());
            }
        }
        return null;
    }
}
