package dev.reprise.emulator.device;

import dev.reprise.emulator.base.Result;
import org.jspecify.annotations.Nullable;

/** The event calls. */
public final class Events {
    private static final int DISABLE_TIMING = 2;
    private static final int INTERPROCESS = 4;

    private final Machine machine;

    private static final class Event implements Handles.Owned {
        final Context context;
        final int flags;
        Stream.@Nullable Work mark;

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
        synchronized (machine) {
            Event event = get(handle);
            Stream stream = machine.streams.get(streamHandle);
            Result.INVALID_HANDLE.unless(stream.context() == event.context, "event and stream differ in context");
            event.mark = stream.mark();
        }
    }

    public void makeStreamWait(long streamHandle, long handle) {
        synchronized (machine) {
            Stream stream = machine.streams.get(streamHandle);
            Stream.Work mark = get(handle).mark;
            if (mark != null) {
                stream.waitFor(mark);
            }
        }
    }

    public void synchronize(long handle) {
        synchronized (machine) {
            Event event = get(handle);
            if (event.mark != null) {
                event.mark.finish();
            }
            event.context.requireUsable();
        }
    }

    public void query(long handle) {
        synchronized (machine) {
            Stream.Work mark = get(handle).mark;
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
        Event event = get(handle);
        if (event.mark == null || (event.flags & DISABLE_TIMING) != 0) {
            throw Result.INVALID_HANDLE.at(handle, "is an event that is untimed or was never recorded");
        }
        return event.mark;
    }

    private Event get(long handle) {
        Event event = machine.handles.get(handle, Event.class);
        event.context.requireUsable();
        return event;
    }
}
