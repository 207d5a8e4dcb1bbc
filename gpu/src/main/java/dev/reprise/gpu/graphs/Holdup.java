package dev.reprise.gpu.graphs;

import dev.reprise.seam.Unfinished;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** What keeps one stop from being a safe point: captures, callbacks, and work that may lead to one or wait for a value. */
final class Holdup implements Unfinished {
    /** Work that takes longer may need even the threads that would add to it. */
    private static final long BRIEF_MILLIS = 20;

    /** A callback that takes longer may be polling for something. */
    private static final long LONG_MILLIS = 100;

    private static final String OR_WAIT = ", or allow more time with patience=.";

    private final GraphState graphs;

    /** By id. These help no other capture, or two that overlap could keep each other running. */
    private final Set<Long> capturers = ConcurrentHashMap.newKeySet();

    private boolean isBusy;
    private long busySince;

    /** The last one seen, as the deadline may fall between two. */
    private @Nullable String cause;

    Holdup(GraphState graphs) {
        this.graphs = graphs;
    }

    @Override
    public boolean holds(Thread thread) {
        for (Captures.Open capture : graphs.captures.all()) {
            if (capture.thread == thread || (capture.needsHelp && !capturers.contains(thread.getId()))) {
                return true;
            }
        }
        return graphs.callbacks.isRunningOn(thread);
    }

    @Override
    public boolean needs(Thread thread) {
        for (Captures.Open capture : graphs.captures.all()) {
            capturers.add(capture.thread.getId());
            if (isBlocked(capture.thread)) {
                capture.needsHelp = true;
            }
        }
        if (holds(thread)) {
            return true;
        }
        for (Callbacks.Running callback : graphs.callbacks.running()) {
            if (isStuck(callback)
                    && (!graphs.callbacks.hasQueued(thread) || millisSince(callback.since()) > BRIEF_MILLIS)) {
                return true;
            }
        }
        return mayWaitForValue() && millisSince(busySince) > BRIEF_MILLIS;
    }

    @Override
    public boolean endsByItself() {
        for (Callbacks.Running callback : graphs.callbacks.running()) {
            if (isStuck(callback)) {
                return false;
            }
        }
        return (isBusy || !graphs.callbacks.running().isEmpty()) && !graphs.isCapturing() && !graphs.hasWaitedForValue;
    }

    @Override
    public boolean isOver() {
        cause = onTheHost();
        if (cause != null) {
            return false;
        }
        if (!isBusy) {
            busySince = System.nanoTime();
        }
        isBusy = graphs.hasBacklog();
        return !isBusy;
    }

    @Override
    public @Nullable String cause() {
        String now = onTheHost();
        if (now != null || !isBusy) {
            return now != null ? now : cause;
        }
        return graphs.hasWaitedForValue
                ? "A stream has not finished its work, and may be in a cuStreamWaitValue. Write the value that it"
                        + " waits for sooner" + OR_WAIT
                : "The GPU has not finished its work, among which may be host callbacks. Queue less at a time"
                        + OR_WAIT;
    }

    private @Nullable String onTheHost() {
        for (Captures.Open capture : graphs.captures.all()) {
            return "The stream capture that the thread \"" + capture.thread.getName()
                    + "\" began is still open. End it sooner with cuStreamEndCapture" + OR_WAIT;
        }
        for (Callbacks.Running callback : graphs.callbacks.running()) {
            return "A host callback, " + callback.function().getClass().getName()
                    + ", is still running. Make it return sooner" + OR_WAIT;
        }
        return null;
    }

    private boolean mayWaitForValue() {
        return isBusy && graphs.hasWaitedForValue && graphs.callbacks.running().isEmpty();
    }

    private static boolean isStuck(Callbacks.Running callback) {
        return isBlocked(callback.thread()) || millisSince(callback.since()) > LONG_MILLIS;
    }

    private static boolean isBlocked(Thread thread) {
        Thread.State state = thread.getState();
        return state != Thread.State.RUNNABLE && state != Thread.State.TIMED_WAITING;
    }

    private static long millisSince(long start) {
        return TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start);
    }
}
