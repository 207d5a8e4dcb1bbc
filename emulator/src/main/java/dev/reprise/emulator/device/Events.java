package dev.reprise.emulator.device;

import dev.reprise.cuda.NodeParams;
import dev.reprise.emulator.base.Result;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The event calls. */
public final class Events {
    /** In a capture, this flag makes a record or a wait into a node. */
    public static final int EXTERNAL = 1;

    private static final int DISABLE_TIMING = 2;
    private static final int INTERPROCESS = 4;

    private final Machine machine;

    private static final class Event implements Handles.Owned {
        final Context context;
        final int flags;
        Stream.@Nullable Work mark;

        /** If it was last recorded in a capture: that, and the nodes that it stands for. */
        @Nullable
        Capture capture;

        List<Graph.Node> tail = List.of();

        Event(Context context, int flags) {
            this.context = context;
            this.flags = flags;
        }

        @Override
        public Context context() {
            return context;
        }
    }

    Events(Machine machine) {
        this.machine = machine;
    }

    public long create(int flags) {
        synchronized (machine) {
            Context context = machine.contexts.current();
            boolean timedAndShared = (flags & (INTERPROCESS | DISABLE_TIMING)) == INTERPROCESS;
            Result.INVALID_VALUE.unless(flags >>> 3 == 0 && !timedAndShared, "no such event flags");
            return machine.handles.add(new Event(context, flags));
        }
    }

    public void destroy(long handle) {
        synchronized (machine) {
            get(handle);
            machine.handles.remove(handle);
        }
    }

    public void record(long handle, long streamHandle) {
        record(handle, streamHandle, 0);
    }

    public void record(long handle, long streamHandle, int flags) {
        synchronized (machine) {
            Event event = get(handle);
            Stream stream = machine.streams.get(streamHandle);
            Result.INVALID_HANDLE.unless(stream.context() == event.context, "event and stream differ in context");
            checkFlags(stream, flags);
            if (stream.capture != null && flags != EXTERNAL) {
                stream.capture.requireValid();
                event.mark = null;
                event.capture = stream.capture;
                event.tail = stream.capture.tail(stream);
            } else {
                stream.submit(new Operation(NodeParams.of(NodeParams.RECORD, handle), target -> {
                    event.mark = target.mark();
                    event.capture = null;
                }));
            }
        }
    }

    public void makeStreamWait(long streamHandle, long handle) {
        makeStreamWait(streamHandle, handle, 0);
    }

    public void makeStreamWait(long streamHandle, long handle, int flags) {
        synchronized (machine) {
            Stream stream = machine.streams.get(streamHandle);
            Event event = get(handle);
            checkFlags(stream, flags);
            if (event.capture != null && flags != EXTERNAL) {
                Result.INVALID_VALUE.unless(event.capture.isOpen(), "the event's capture has ended");
                event.capture.join(stream, event.tail);
            } else if (stream.capture == null || flags == EXTERNAL) {
                stream.submit(new Operation(NodeParams.of(NodeParams.WAIT, handle), target -> {
                    if (event.mark != null) {
                        target.waitFor(event.mark);
                    }
                }));
            } else if (event.mark != null) {
                throw stream.capture.invalidate(
                        Result.STREAM_CAPTURE_ISOLATION, "the event is from outside the capture");
            }
        }
    }

    public void synchronize(long handle) {
        synchronized (machine) {
            Event event = waitedFor(handle);
            if (event.mark != null) {
                event.mark.finish();
            }
            event.context.requireUsable();
        }
    }

    public void query(long handle) {
        synchronized (machine) {
            Stream.Work mark = waitedFor(handle).mark;
            Result.NOT_READY.unless(mark == null || mark.poll(), "the event is pending");
        }
    }

    public float elapsedMillis(long startHandle, long endHandle) {
        synchronized (machine) {
            Stream.Work start = timed(startHandle);
            Stream.Work end = timed(endHandle);
            Result.NOT_READY.unless(start.poll() && end.poll(), "an event is pending");
            return (end.finishedAt - start.finishedAt) / 1e6f;
        }
    }

    private Stream.Work timed(long handle) {
        Event event = uncaptured(handle);
        if (event.mark == null || (event.flags & DISABLE_TIMING) != 0) {
            throw Result.INVALID_HANDLE.at(handle, "is an event that is untimed or was never recorded");
        }
        return event.mark;
    }

    private Event waitedFor(long handle) {
        Event event = uncaptured(handle);
        machine.captures.requireNone();
        return event;
    }

    private Event uncaptured(long handle) {
        Event event = get(handle);
        if (event.capture != null) {
            Result.INVALID_VALUE.unless(event.capture.isOpen(), "the event's capture has ended");
            throw event.capture.invalidate(Result.CAPTURED_EVENT, "the event was recorded in a capture");
        }
        return event;
    }

    private static void checkFlags(Stream stream, int flags) {
        Result.INVALID_VALUE.unless(flags >>> 1 == 0, "no such flags");
        Result.ILLEGAL_STATE.unless(flags == 0 || stream.capture != null, "the stream is not being captured");
    }

    private Event get(long handle) {
        Event event = machine.handles.get(handle, Event.class);
        event.context.requireUsable();
        return event;
    }
}
