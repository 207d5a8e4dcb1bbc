package dev.reprise.gpu.graphs;

import dev.reprise.cuda.Driver;
import dev.reprise.cuda.DriverException;
import dev.reprise.gpu.CudaState;
import dev.reprise.replay.Current;
import dev.reprise.replay.Entry;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.LongConsumer;

/** Keeps the log true of the events that captures and graphs record. Guarded by the state's monitor. */
final class GraphEvents {
    private static final int NON_BLOCKING = 1;

    /** Last recorded inside a capture: such an event has no time, and cannot be waited for. */
    final Set<Long> captured = new LinkedHashSet<>();

    /** A launch may record these at any time, unseen. */
    final Set<Long> ofGraphs = new LinkedHashSet<>();

    private final CudaState state;

    /** For those of them that carry an age from a restore: a real event, which a later record comes after. */
    private final Map<Long, Long> markers = new HashMap<>();

    GraphEvents(CudaState state) {
        this.state = state;
    }

    void recordedInCapture(long event) {
        Entry.Resource entry = state.log.resource(event);
        if (entry != null && captured.add(event)) {
            // Without its earlier record.
            state.log.destroy(event);
            state.log.add(entry);
        }
    }

    void mayBeRecordedByGraph(long event) {
        if (ofGraphs.add(event)) {
            mark(event);
        }
    }

    /** Drops the age of a complete event that a graph has recorded since the restore. */
    void refresh(long event) {
        Long marker = markers.get(event);
        if (marker != null && state.log.resource(event) instanceof Entry.Event entry) {
            try (Current current = state.enter(entry.owner())) {
                if (isAged(event) && state.driver().eventElapsedTime(marker, state.handles.real(event)) > 0) {
                    state.log.add(new Entry.Recorded(event, 0));
                }
            }
        }
    }

    /** Enters the records that launches have made. The program is stopped. */
    void refreshAll() {
        for (long event : ofGraphs) {
            long real = state.handles.real(event);
            try (Current current = state.enter(contextOf(event))) {
                state.driver().ctxSynchronize();
                state.driver().eventSynchronize(real);
                captured.remove(event);
                float unused = state.driver().eventElapsedTime(real, real);
                if (!isAged(event)) {
                    state.log.add(new Entry.Recorded(event, 0));
                }
                refresh(event);
            } catch (DriverException hasNoTime) {
                // It is untimed, captured, or has never been recorded.
            }
        }
    }

    /** For a restore. */
    void captureAgain(long event) {
        captured.add(event);
        Driver driver = state.driver();
        inOwnStream(event, stream -> {
            driver.graphs().streamBeginCapture(stream);
            driver.eventRecord(state.handles.real(event), stream);
            driver.graphs().destroy(driver.graphs().streamEndCapture(stream));
        });
    }

    /** For the end of a restore, which has recorded the events by then. */
    void markAll() {
        ofGraphs.forEach(this::mark);
    }

    void ended(long event) {
        captured.remove(event);
        ofGraphs.remove(event);
        // The marker, one for each event of the restore at most, is left to its context, which may be ending too.
        markers.remove(event);
    }

    private void mark(long event) {
        if (isAged(event)) {
            Driver driver = state.driver();
            inOwnStream(event, stream -> {
                long marker = driver.eventCreate(0);
                driver.eventRecord(marker, stream);
                driver.eventSynchronize(marker);
                markers.put(event, marker);
            });
        }
    }

    private void inOwnStream(long event, LongConsumer action) {
        try (Relaxed relaxed = new Relaxed(state.driver().graphs());
                Current current = state.enter(contextOf(event))) {
            long stream = state.driver().streamCreateWithPriority(NON_BLOCKING, 0);
            try {
                action.accept(stream);
            } finally {
                state.driver().streamDestroy(stream);
            }
        }
    }

    private long contextOf(long event) {
        return state.log.resource(event) instanceof Entry.Event entry ? entry.owner() : 0;
    }

    private boolean isAged(long event) {
        for (Entry setting : state.log.settings(event)) {
            if (setting instanceof Entry.Recorded recorded && recorded.ageMillis() != 0) {
                return true;
            }
        }
        return false;
    }
}
