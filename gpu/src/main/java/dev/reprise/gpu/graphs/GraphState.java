package dev.reprise.gpu.graphs;

import dev.reprise.cuda.DriverException;
import dev.reprise.gpu.CudaState;
import dev.reprise.gpu.Part;
import dev.reprise.gpu.jcuda.Call;
import dev.reprise.replay.Entry;
import dev.reprise.seam.BufferRegion;
import dev.reprise.seam.Region;
import dev.reprise.seam.RegionSource;
import dev.reprise.seam.RepriseException;
import dev.reprise.seam.Unfinished;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Graphs, captures and callbacks. Its larger pieces are made when the program first needs them. */
public final class GraphState implements Part {
    private static final int RECORD_EXTERNAL = 1;

    final Captures captures = new Captures();
    final Callbacks callbacks = new Callbacks();
    volatile boolean hasWaitedForValue;
    volatile boolean hasThreadModes;

    private final CudaState state;

    /** By thread id, on the way from a stop to its snapshot, or from there to the threads. */
    private final Map<Long, Integer> threadModes = new ConcurrentHashMap<>();

    private volatile @Nullable Model model;
    private volatile @Nullable GraphEvents events;
    private volatile @Nullable Backlog backlog;
    private @Nullable HostFunctions hostFunctions;

    /** The region, while a restore waits for the heap. */
    private byte @Nullable [] unbuilt;

    public GraphState(CudaState state) {
        this.state = state;
    }

    /** Whether a stream capture is open anywhere in the process. It is cheap, and takes no lock. */
    public boolean isCapturing() {
        return captures.any();
    }

    /** Whether work for the stream with this stable handle would go into a graph. */
    public boolean isCapturing(long stream) {
        return isCapturing() && state.driver().streamIsCapturing(state.handles.real(stream));
    }

    public Unfinished unfinished() {
        return new Holdup(this);
    }

    /** Notes a call that has recorded an event, and returns false if that went into a capture. */
    public boolean isRecordedAtOnce(Call call) {
        boolean isCaptured = isCapturing(call.handleAt(1));
        if (isCaptured || events != null) {
            synchronized (state) {
                if (!isCaptured) {
                    events().captured.remove(call.handleAt(0));
                } else if (call.arity() < 3 || call.intAt(2) != RECORD_EXTERNAL) {
                    events().recordedInCapture(call.handleAt(0));
                }
            }
        }
        return !isCaptured;
    }

    /** Brings the log up to date on two complete events. The caller holds the state's monitor. */
    public void refreshTimes(long start, long end) {
        if (events != null) {
            events().refresh(start);
            events().refresh(end);
        }
    }

    /** Comes before a stream is destroyed. */
    public void destroying(long stream) {
        Backlog watched = backlog;
        if (watched != null) {
            synchronized (state) {
                if (state.log.resource(stream) instanceof Entry.Stream entry) {
                    watched.destroying(entry);
                }
            }
        }
    }

    /** Comes before the log is read for a snapshot. */
    public void beforeCapture() {
        synchronized (state) {
            if (events != null) {
                events().refreshAll();
            }
        }
    }

    @Override
    public String name() {
        return "graphs";
    }

    @Override
    public List<String> obstacles() {
        if (model == null) {
            return List.of();
        }
        synchronized (state) {
            return model().obstacles();
        }
    }

    @Override
    public void ended(long handle) {
        captures.destroyed(handle);
        if (model != null) {
            model().ended(handle);
        }
        if (events != null) {
            events().ended(handle);
        }
        if (backlog != null) {
            backlog.ended(handle);
        }
    }

    @Override
    public void threadStopped() {
        if (hasThreadModes) {
            try (Relaxed relaxed = new Relaxed(state.driver().graphs())) {
                threadModes.put(Thread.currentThread().getId(), relaxed.previous);
            }
        }
    }

    @Override
    public List<Region> capture() {
        if (model == null && events == null && threadModes.isEmpty()) {
            return List.of();
        }
        byte[] bytes = new GraphFormat(state).write(threadModes);
        threadModes.clear();
        synchronized (this) {
            if (hostFunctions != null) {
                hostFunctions.keepOnlyThoseOfNodes();
            }
        }
        return List.of(new BufferRegion(GraphFormat.REGION, ByteBuffer.wrap(bytes)));
    }

    /** The id of each host node's function, followed by its objects. Not null if there is a region. */
    @Override
    public @Nullable Object objects() {
        if (model == null && events == null && !hasThreadModes) {
            return null;
        }
        List<Object> objects = new ArrayList<>();
        Set<Long> ids = new HashSet<>();
        synchronized (state) {
            for (Node node : model().allNodes()) {
                HostFunctions.Function host = node.work.host;
                if (host != null && ids.add(host.id)) {
                    objects.add(new long[] {host.id});
                    objects.add(host.objects);
                }
            }
        }
        return objects.toArray();
    }

    @Override
    public void restore(RegionSource source) {
        if (source.has(GraphFormat.REGION)) {
            byte[] region = source.read(GraphFormat.REGION);
            unbuilt = new GraphFormat(state).restore(region, threadModes, false) ? null : region;
        }
    }

    @Override
    public void resume(Object objects) {
        if (unbuilt != null) {
            try {
                new GraphFormat(state).restore(unbuilt, threadModes, true);
                unbuilt = null;
            } catch (DriverException e) {
                throw new RepriseException(
                        "Cannot rebuild the program's graphs: " + e.getMessage()
                                + ". Check that the GPU has free memory.",
                        e);
            }
        }
        hasThreadModes = !threadModes.isEmpty();
        Object[] saved = (Object[]) objects;
        for (int i = 0; i < saved.length; i += 2) {
            hostFunctions().withId(((long[]) saved[i])[0]).objects = (Object[]) saved[i + 1];
        }
        events().markAll();
    }

    @Override
    public void threadResumed() {
        Integer mode =
                hasThreadModes ? threadModes.remove(Thread.currentThread().getId()) : null;
        if (mode != null) {
            state.driver().graphs().threadExchangeStreamCaptureMode(mode);
        }
    }

    /** From now on a stop waits for the GPU, whose work may change the heap or need the program. */
    void watchBacklog() {
        if (backlog == null) {
            synchronized (this) {
                backlog = backlog != null ? backlog : new Backlog(state);
            }
        }
    }

    boolean hasBacklog() {
        Backlog watched = backlog;
        if (watched == null) {
            return false;
        }
        synchronized (state) {
            return !watched.isEmpty();
        }
    }

    /** The caller holds the state's monitor, or is the restore. */
    Model model() {
        Model made = model != null ? model : new Model(state);
        model = made;
        return made;
    }

    /** The caller holds the state's monitor, or is the restore. */
    GraphEvents events() {
        GraphEvents made = events != null ? events : new GraphEvents(state);
        events = made;
        return made;
    }

    synchronized HostFunctions hostFunctions() {
        if (hostFunctions == null) {
            hostFunctions = new HostFunctions(callbacks);
            state.driver().graphs().runHostFunctionsWith(hostFunctions);
            watchBacklog();
        }
        return hostFunctions;
    }
}
