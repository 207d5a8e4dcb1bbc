package dev.reprise.emulator.device;

import dev.reprise.emulator.base.Result;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Contexts, and each thread's stack of them. */
public final class Contexts {
    private final Machine machine;
    private final List<Context> active = new ArrayList<>();

    /** By thread id. A {@code ThreadLocal} would put driver state in the program's threads, where a GPU has none. */
    private final Map<Long, Deque<Context>> stacks = new HashMap<>();

    Contexts(Machine machine) {
        this.machine = machine;
    }

    public long create(int flags, int device) {
        synchronized (machine) {
            Device owner = machine.devices.get(device);
            checkFlags(flags);
            Context context = new Context(owner, machine.handles);
            context.flags = flags;
            activate(context);
            push(context.handle);
            return context.handle;
        }
    }

    public void destroy(long handle) {
        synchronized (machine) {
            Context context = get(handle);
            Result.INVALID_CONTEXT.unless(
                    context != context.device.primary, "a primary context is released, not destroyed");
            deactivate(context);
            machine.handles.remove(handle);
            if (top() == context) {
                pop();
            }
        }
    }

    public long retainPrimary(int device) {
        synchronized (machine) {
            Context primary = primary(device);
            primary.device.retained++;
            activate(primary);
            return primary.handle;
        }
    }

    public void releasePrimary(int device) {
        synchronized (machine) {
            Context primary = primary(device);
            Result.INVALID_CONTEXT.unless(primary.device.retained > 0, "the primary context is not retained");
            if (--primary.device.retained == 0) {
                deactivate(primary);
            }
        }
    }

    public void resetPrimary(int device) {
        synchronized (machine) {
            deactivate(primary(device));
        }
    }

    public void setPrimaryFlags(int device, int flags) {
        synchronized (machine) {
            checkFlags(flags);
            primary(device).flags = flags;
        }
    }

    public int primaryFlags(int device) {
        synchronized (machine) {
            return primary(device).flags;
        }
    }

    public boolean isPrimaryActive(int device) {
        synchronized (machine) {
            return primary(device).active;
        }
    }

    /** Returns 0 if this thread has no context. */
    public long currentHandle() {
        synchronized (machine) {
            Context context = top();
            return context == null ? 0 : context.handle;
        }
    }

    public void setCurrent(long handle) {
        synchronized (machine) {
            Context context = handle == 0 ? null : get(handle);
            if (top() != null) {
                pop();
            }
            if (context != null) {
                push(handle);
            }
        }
    }

    public void push(long handle) {
        synchronized (machine) {
            Context context = get(handle);
            stacks.computeIfAbsent(thread(), id -> new ArrayDeque<>()).push(context);
        }
    }

    public long pop() {
        synchronized (machine) {
            Context context = requireTop();
            Deque<Context> stack = Objects.requireNonNull(stacks.get(thread()));
            stack.pop();
            if (stack.isEmpty()) {
                stacks.remove(thread());
            }
            return context.handle;
        }
    }

    public void synchronize() {
        synchronized (machine) {
            Context context = current();
            context.streams.stream().filter(stream -> stream.capture != null).forEach(Stream::requireUncaptured);
            context.drain();
            context.requireUsable();
        }
    }

    /** Returns the handle if it is valid, and the current context's for 0. */
    public long resolve(long handle) {
        synchronized (machine) {
            return (handle == 0 ? current() : get(handle)).handle;
        }
    }

    public int device() {
        synchronized (machine) {
            return current().device.ordinal;
        }
    }

    public int flags() {
        synchronized (machine) {
            return current().flags;
        }
    }

    public long limit(int limit) {
        synchronized (machine) {
            return limitsWith(limit)[limit];
        }
    }

    public void setLimit(int limit, long value) {
        synchronized (machine) {
            limitsWith(limit)[limit] = value;
        }
    }

    public int cacheConfig() {
        synchronized (machine) {
            return current().cacheConfig;
        }
    }

    public void setCacheConfig(int config) {
        synchronized (machine) {
            current().cacheConfig = checkCacheConfig(config);
        }
    }

    static int checkCacheConfig(int config) {
        Result.INVALID_VALUE.unless(config >= 0 && config <= 3, "no such cache configuration");
        return config;
    }

    static long thread() {
        return Thread.currentThread().getId();
    }

    long primaryHandle(int device) {
        return primary(device).handle;
    }

    /** Also of a context that has been reset. */
    int deviceOfTop() {
        return requireTop().device.ordinal;
    }

    Context current() {
        return requireTop().requireUsable();
    }

    void drainAll() {
        for (Context context : List.copyOf(active)) {
            context.drain();
        }
    }

    private long[] limitsWith(int limit) {
        long[] limits = current().limits;
        Result.INVALID_VALUE.unless(limit >= 0 && limit < limits.length, "no such limit");
        return limits;
    }

    private @Nullable Context top() {
        machine.devices.requireInit();
        Deque<Context> stack = stacks.get(thread());
        return stack == null ? null : stack.peek();
    }

    private Context requireTop() {
        Context context = top();
        if (context == null) {
            throw Result.INVALID_CONTEXT.because("this thread has no current context");
        }
        return context;
    }

    Context get(long handle) {
        machine.devices.requireInit();
        return machine.handles.get(handle, Context.class, handle == 0 ? Result.INVALID_VALUE : Result.INVALID_CONTEXT);
    }

    private Context primary(int ordinal) {
        Device device = machine.devices.get(ordinal);
        if (device.primary == null) {
            device.primary = new Context(device, machine.handles);
        }
        return device.primary;
    }

    private void activate(Context context) {
        if (!context.active) {
            context.active = true;
            active.add(context);
        }
    }

    private void deactivate(Context context) {
        context.drain();
        machine.peers.ended(context);
        machine.addresses.removeAllOf(context);
        machine.handles.removeAllOf(context);
        active.remove(context);
        context.deactivate();
    }

    private static void checkFlags(int flags) {
        int scheduling = flags & 7;
        Result.INVALID_VALUE.unless(flags >>> 8 == 0 && Integer.bitCount(scheduling) <= 1, "no such context flags");
    }
}
