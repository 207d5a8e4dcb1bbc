package dev.reprise.emulator.device;

import dev.reprise.emulator.base.Result;
import java.util.ArrayList;
import java.util.List;

/** The stream calls. */
public final class Streams {
    /** Lower numbers come first. The least priority is 0. */
    public static final int GREATEST_PRIORITY = -5;

    private static final long LEGACY = 1;
    private static final long PER_THREAD = 2;

    private final Machine machine;

    /** Destroyed streams stay in their context until their work is done. */
    private final List<Stream> destroyed = new ArrayList<>();

    Streams(Machine machine) {
        this.machine = machine;
    }

    public long create(int flags, int priority) {
        synchronized (machine) {
            Context context = machine.contexts.current();
            Result.INVALID_VALUE.unless(flags == 0 || flags == Stream.NON_BLOCKING, "no such stream flags");
            return machine.handles.add(open(context, flags, Math.max(GREATEST_PRIORITY, Math.min(0, priority))));
        }
    }

    public void destroy(long handle) {
        synchronized (machine) {
            Stream stream = machine.handles.get(handle, Stream.class);
            stream.context().requireUsable();
            machine.handles.remove(handle);
            destroyed.add(stream);
            for (Stream old : List.copyOf(destroyed)) {
                if (old.isIdle()) {
                    old.context().streams.remove(old);
                    destroyed.remove(old);
                }
            }
        }
    }

    public void synchronize(long handle) {
        synchronized (machine) {
            get(handle).synchronize();
        }
    }

    public void query(long handle) {
        synchronized (machine) {
            Result.NOT_READY.unless(get(handle).poll(), "the stream has pending work");
        }
    }

    public void callBack(long handle, Runnable callback) {
        synchronized (machine) {
            get(handle).enqueue(callback);
        }
    }

    public int flags(long handle) {
        synchronized (machine) {
            return get(handle).flags;
        }
    }

    public int priority(long handle) {
        synchronized (machine) {
            return get(handle).priority;
        }
    }

    public void copyPriority(long to, long from) {
        synchronized (machine) {
            get(to).priority = get(from).priority;
        }
    }

    public long context(long handle) {
        synchronized (machine) {
            return get(handle).context().handle;
        }
    }

    Stream get(long handle) {
        if (handle == 0 || handle == LEGACY) {
            return machine.contexts.current().legacy;
        }
        if (handle == PER_THREAD) {
            Context context = machine.contexts.current();
            return context.perThread.computeIfAbsent(Contexts.thread(), id -> open(context, 0, 0));
        }
        Stream stream = machine.handles.get(handle, Stream.class);
        stream.context().requireUsable();
        return stream;
    }

    private static Stream open(Context context, int flags, int priority) {
        Stream stream = new Stream(context, flags, priority);
        context.streams.add(stream);
        return stream;
    }
}
