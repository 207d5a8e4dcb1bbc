package dev.reprise.emulator.device;

import dev.reprise.cuda.NodeParams;
import dev.reprise.emulator.base.Result;
import dev.reprise.emulator.kernel.Memory;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** The stream calls. */
public final class Streams {
    /** Lower numbers come first. The least priority is 0. */
    public static final int GREATEST_PRIORITY = -5;

    private static final long LEGACY = 1;
    private static final long PER_THREAD = 2;
    private static final NodeParams MEMORY_OPERATION = NodeParams.of(12);

    private final Machine machine;

    /** Destroyed streams stay in their context until their work is done. */
    private final List<Stream> destroyed = new ArrayList<>();

    private @Nullable CallbackThread callbacks;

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
            if (stream.capture != null && stream.capture.origin == stream) {
                stream.capture.close();
            }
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
            waitedFor(handle).synchronize();
        }
    }

    public void query(long handle) {
        Result.NOT_READY.unless(isIdle(handle), "the stream has pending work");
    }

    public boolean isIdle(long handle) {
        synchronized (machine) {
            return waitedFor(handle).poll();
        }
    }

    public void callBack(long handle, Runnable callback) {
        synchronized (machine) {
            callbacks().add(get(handle), callback);
        }
    }

    /** Unlike a callback, this can be captured. The id is what its node then reads back as. */
    public void launchHost(long handle, long id, Runnable function) {
        synchronized (machine) {
            get(handle).submit(new Operation(NodeParams.of(NodeParams.HOST, id), stream -> callbacks()
                    .add(stream, function)));
        }
    }

    /** The flags are {@code CUstreamWaitValue_flags}. */
    public void waitForValue(long handle, long address, int bytes, long value, int flags) {
        synchronized (machine) {
            Memory memory = word(handle, address, bytes);
            Result.INVALID_VALUE.unless(flags >>> 2 == 0, "no such flags");
            int unused = Long.SIZE - Byte.SIZE * bytes;
            BooleanSupplier holds = () -> {
                long found = memory.load(address, bytes);
                return switch (flags) {
                    case 0 -> (found - value) << unused >= 0;
                    case 1 -> (found ^ value) << unused == 0;
                    case 2 -> (found & value) << unused != 0;
                    default -> ~(found | value) << unused != 0;
                };
            };
            get(handle).submit(new Operation(MEMORY_OPERATION, stream -> stream.hold(holds)));
        }
    }

    public void writeValue(long handle, long address, int bytes, long value) {
        synchronized (machine) {
            Memory memory = word(handle, address, bytes);
            get(handle).enqueue(MEMORY_OPERATION, () -> memory.store(address, bytes, value));
        }
    }

    /** Whether anything is mapped at an address. */
    public boolean reaches(long address) {
        synchronized (machine) {
            return machine.addresses.find(address) != null;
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

    private Stream waitedFor(long handle) {
        Stream stream = get(handle);
        stream.requireUncaptured();
        machine.captures.requireNone();
        return stream;
    }

    private Memory word(long handle, long address, int bytes) {
        Result.INVALID_VALUE.unless(
                address % bytes == 0 && reaches(address), "the address is misaligned or not mapped");
        return new GlobalMemory(machine.addresses, get(handle).context().device);
    }

    private CallbackThread callbacks() {
        if (callbacks == null) {
            callbacks = new CallbackThread(machine);
            callbacks.start();
        }
        return callbacks;
    }

    private static Stream open(Context context, int flags, int priority) {
        Stream stream = new Stream(context, flags, priority);
        context.streams.add(stream);
        return stream;
    }
}
