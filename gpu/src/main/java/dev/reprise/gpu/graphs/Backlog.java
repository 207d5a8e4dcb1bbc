package dev.reprise.gpu.graphs;

import dev.reprise.cuda.DriverException;
import dev.reprise.cuda.GraphDriver;
import dev.reprise.gpu.CudaState;
import dev.reprise.replay.Current;
import dev.reprise.replay.Entry;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/**
 * Finds out whether the GPU has work left, without waiting for it: that work may itself be waiting for the program.
 * Guarded by the state's monitor.
 */
public final class Backlog {
    private static final int DISABLE_TIMING = 2;

    private final CudaState state;
    private final List<Tail> tails = new ArrayList<>();

    /** A real event at the end of a stream that has been destroyed. */
    private record Tail(long context, long event) {}

    public Backlog(CudaState state) {
        this.state = state;
    }

    /** Its work goes on, with no stream left to ask. */
    void destroying(Entry.Stream stream) {
        GraphDriver driver = state.driver().graphs();
        long real = state.handles.real(stream.handle());
        try (Relaxed relaxed = new Relaxed(driver);
                Current current = state.enter(stream.owner())) {
            if (!state.graphs.isCapturing(stream.handle()) && !driver.streamQuery(real)) {
                dropFinishedTails();
                long event = state.driver().eventCreate(DISABLE_TIMING);
                tails.add(new Tail(stream.owner(), event));
                state.driver().eventRecord(event, real);
            }
        } catch (DriverException contextHasFailed) {
            // Then it does no more work.
        }
    }

    void ended(long context) {
        tails.removeIf(tail -> tail.context == context);
    }

    /** No capture may be open. */
    public boolean isEmpty() {
        try {
            dropFinishedTails();
            boolean isEmpty = tails.isEmpty();
            for (Entry.Context context : state.log.contexts()) {
                isEmpty &= !context.active() || isIdle(context.handle());
            }
            return isEmpty;
        } catch (DriverException reportedByTheCapture) {
            return true;
        }
    }

    private boolean isIdle(long context) {
        GraphDriver driver = state.driver().graphs();
        try (Current current = state.enter(context)) {
            // The default stream answers for the threads' own streams too.
            boolean isIdle = driver.streamQuery(0);
            for (Entry entry : state.log.under(context)) {
                if (entry instanceof Entry.Stream stream) {
                    isIdle &= driver.streamQuery(state.handles.real(stream.handle()));
                }
            }
            return isIdle;
        }
    }

    private void dropFinishedTails() {
        for (Iterator<Tail> each = tails.iterator(); each.hasNext(); ) {
            Tail tail = each.next();
            try (Current current = state.enter(tail.context)) {
                if (state.driver().eventQuery(tail.event)) {
                    each.remove();
                    state.driver().eventDestroy(tail.event);
                }
            }
        }
    }
}
