package dev.reprise.gpu;

import dev.reprise.cuda.Driver;
import dev.reprise.gpu.jcuda.Call;
import dev.reprise.gpu.memory.Arena;
import dev.reprise.replay.Entry;
import dev.reprise.replay.Handles;
import dev.reprise.replay.Log;
import org.jspecify.annotations.Nullable;

/**
 * What the program has made of CUDA so far. Its monitor guards the log and the arena. A call that destroys a handle
 * holds it throughout, because the driver may give that value to another thread at once.
 */
final class CudaState {
    final Handles handles = new Handles();
    final Obstacles obstacles = new Obstacles();
    final ContextStacks stacks = new ContextStacks();
    final Log log = new Log();
    volatile boolean initialised;

    /** The runtime, and the libraries on top of it, retain primary contexts unseen and never release them. */
    volatile boolean runtimeUsed;

    private final LazyDriver driver;
    private @Nullable Arena arena;

    CudaState(LazyDriver driver) {
        this.driver = driver;
    }

    Driver driver() {
        return driver.get();
    }

    synchronized Arena arena() {
        if (arena == null) {
            arena = new Arena(driver());
        }
        return arena;
    }

    /** The stable handle of this thread's context, or 0. The driver is asked, as other libraries may change it. */
    long currentContext() {
        return initialised ? handles.stable(driver().ctxGetCurrent()) : 0;
    }

    /** The device of this thread's context, or -1 if the log does not hold it. */
    synchronized int currentDevice() {
        return log.resource(currentContext()) instanceof Entry.Context context ? context.device() : -1;
    }

    synchronized Entry.@Nullable PrimaryContext primary(int device) {
        for (Entry.Context context : log.contexts()) {
            if (context instanceof Entry.PrimaryContext primary && primary.device() == device) {
                return primary;
            }
        }
        return null;
    }

    long primaryHandle(int device) {
        Entry.PrimaryContext primary = primary(device);
        return primary == null ? 0 : primary.handle();
    }

    /** Enters what a call did in the log. */
    synchronized void record(Call call, Entry entry) {
        boolean orphan = entry.owner() == Entry.PROCESS && isOwnedByAContext(entry);
        if (orphan || !log.add(entry)) {
            obstacles.add("The program called " + call.name() + " on a context or handle that Reprise did not see"
                    + " being created. Create them all with JCuda's driver API.");
        }
    }

    /** Proceeds with a call that destroys the handle in its first argument, and returns whether it did. */
    synchronized boolean destroy(Call call) {
        long handle = call.handleAt(0);
        boolean destroyed = call.proceed();
        if (destroyed) {
            forget(handle);
            handles.remove(handle);
        }
        return destroyed;
    }

    /** Drops a resource and all that it owns, but for the translation of its own handle. */
    synchronized void forget(long handle) {
        obstacles.liftOwnedBy(handle);
        for (Entry entry : log.destroy(handle)) {
            if (entry instanceof Entry.Resource owned && owned.handle() != handle) {
                handles.remove(owned.handle());
                obstacles.liftOwnedBy(owned.handle());
            }
        }
    }

    private static boolean isOwnedByAContext(Entry entry) {
        return !(entry instanceof Entry.Context || entry instanceof Entry.PrimaryFlags);
    }
}
