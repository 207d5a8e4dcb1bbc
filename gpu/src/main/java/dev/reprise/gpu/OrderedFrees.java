package dev.reprise.gpu;

import dev.reprise.replay.Current;
import java.util.ArrayList;
import java.util.List;

/**
 * Frees that their streams have yet to reach. The arena takes the addresses back at once, so that its choices do not
 * depend on timing, and whoever is next to use or unmap any of its memory waits for these. Guarded by the state's monitor.
 */
final class OrderedFrees implements Part {
    /** In place of a stream: the host itself, or a stream that has been destroyed. */
    static final long NO_STREAM = -1;

    private static final int DISABLE_TIMING = 2;
    private static final long PER_THREAD = 2;

    /** The latest free on a stream. */
    private static final class Mark {
        final long context;
        final long event;
        long stream;
        boolean isPending;

        Mark(long context, long stream, long event) {
            this.context = context;
            this.stream = stream;
            this.event = event;
        }
    }

    private final CudaState state;
    private final List<Mark> marks = new ArrayList<>();

    OrderedFrees(CudaState state) {
        this.state = state;
    }

    @Override
    public String name() {
        return "ordered frees";
    }

    void add(long context, long stream) {
        Mark mark = markOf(context, stream);
        state.driver().eventRecord(mark.event, state.handles.real(stream));
        mark.isPending = true;
    }

    /** Puts what is next on this stream, or on the host, after all frees on other streams. */
    void orderBefore(long context, long stream) {
        for (int i = marks.size() - 1; i >= 0; i--) {
            Mark mark = marks.get(i);
            if (!mark.isPending || (stream != NO_STREAM && isOf(mark, context, stream))) {
                continue;
            } else if (stream == NO_STREAM) {
                state.driver().eventSynchronize(mark.event);
            } else if (!state.driver().eventQuery(mark.event)) {
                state.driver().streamWaitEvent(state.handles.real(stream), mark.event);
                continue;
            }
            mark.isPending = false;
            if (mark.stream == NO_STREAM) {
                state.driver().eventDestroy(marks.remove(i).event);
            }
        }
    }

    void await() {
        orderBefore(0, NO_STREAM);
    }

    @Override
    public void ended(long handle) {
        marks.removeIf(mark -> mark.context == handle);
        for (Mark mark : marks) {
            if (mark.stream == handle) {
                mark.stream = NO_STREAM;
                mark.isPending = true;
            }
        }
    }

    private Mark markOf(long context, long stream) {
        for (Mark mark : marks) {
            if (isOf(mark, context, stream)) {
                return mark;
            }
        }
        try (Current current = state.enter(context)) {
            // Each thread has its own stream under that handle, so such a mark is never found again.
            Mark mark = new Mark(
                    context,
                    stream == PER_THREAD ? NO_STREAM : stream,
                    state.driver().eventCreate(DISABLE_TIMING));
            marks.add(mark);
            return mark;
        }
    }

    private static boolean isOf(Mark mark, long context, long stream) {
        return mark.context == context && mark.stream == stream;
    }
}
