package dev.reprise.gpu;

import dev.reprise.cuda.Driver;
import dev.reprise.cuda.DriverException;
import dev.reprise.gpu.arrays.ArrayState;
import dev.reprise.gpu.fixed.Variables;
import dev.reprise.gpu.graphs.GraphState;
import dev.reprise.gpu.host.HostMemory;
import dev.reprise.gpu.jcuda.Call;
import dev.reprise.gpu.jcuda.Fields;
import dev.reprise.gpu.jcuda.Ordinals;
import dev.reprise.gpu.jcuda.Translator;
import dev.reprise.gpu.journal.Journal;
import dev.reprise.gpu.memory.Arena;
import dev.reprise.gpu.memory.Loans;
import dev.reprise.replay.Current;
import dev.reprise.replay.Entry;
import dev.reprise.replay.Handles;
import dev.reprise.replay.Log;
import dev.reprise.seam.RepriseException;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * What the program has made of CUDA so far. Its monitor guards the log and the arena. A call that destroys a handle
 * holds it throughout, because the driver may give that value to another thread at once.
 */
public final class CudaState {
    public final Handles handles = new Handles();
    public final Obstacles obstacles = new Obstacles();
    public final Log log = new Log();

    public final ModuleCheck images = new ModuleCheck();
    public final HostMemory host = new HostMemory(this);
    public final Variables variables = new Variables(this);
    public final ArrayState arrays = new ArrayState(this);
    public final GraphState graphs = new GraphState(this);
    public final Journal journal = new Journal(this);
    final Loans loans = new Loans(this::driver);
    final RuntimeState runtime = new RuntimeState(this);
    final OrderedFrees orderedFrees = new OrderedFrees(this);
    final Pools pools = new Pools(this);
    final Peers peers = new Peers(this);
    final List<Part> parts = List.of(orderedFrees, pools, peers, host, variables, arrays, graphs, journal, runtime);

    final ContextStacks stacks = new ContextStacks();
    final Primaries primaries = new Primaries(this);
    final Ordinals ordinals = new Ordinals();
    final Translator translator = new Translator(handles, ordinals, this);

    /** JCuda's classes that have been initialised, by name, as of the last stop. */
    final Map<String, Class<?>> bindings = new ConcurrentHashMap<>();

    volatile boolean isBindingLoaded;
    volatile boolean initialised;

    private final LazyDriver driver;
    private @Nullable Arena arena;

    CudaState(LazyDriver driver) {
        this.driver = driver;
    }

    public Driver driver() {
        return driver.get();
    }

    public synchronized Arena arena() {
        if (arena == null) {
            arena = new Arena(driver(), orderedFrees::await);
        }
        return arena;
    }

    /** A call for Reprise to make through JCuda. It takes and gives stable handles, and is not intercepted. */
    public Call call(Class<?> owner, String name, @Nullable Object... arguments) {
        return Call.named(owner, name, arguments, translator);
    }

    /** Makes the context with this stable handle current until the result is closed. */
    public Current enter(long context) {
        return new Current(driver(), handles.real(context));
    }

    /** The program's numbers for the GPUs that are visible here. */
    int[] devices() {
        int[] devices = new int[driver().deviceGetCount()];
        for (int i = 0; i < devices.length; i++) {
            devices[i] = ordinals.swap(i);
        }
        return devices;
    }

    /** For a restore, before any call names a device. */
    void fitDevices(SortedSet<Integer> used) {
        ordinals.fit(used, driver().deviceGetCount());
        if (!ordinals.isIdentity()) {
            driver.renumber(ordinals);
        }
    }

    /** Whether CUDA has been started, which any call of the runtime API may do. */
    boolean isInitialised() {
        if (!initialised && isBindingLoaded) {
            try {
                long unused = driver().ctxGetCurrent();
                initialised = true;
            } catch (DriverException | RepriseException notStartedOrNoDriver) {
                return false;
            }
        }
        return initialised;
    }

    /** The stable handle of this thread's context, or 0. The driver is asked, as the runtime changes it unseen. */
    public long currentContext() {
        long real = isInitialised() ? driver().ctxGetCurrent() : 0;
        if (real == 0) {
            return 0;
        }
        synchronized (this) {
            long context = handles.stable(real);
            if (!isActive(context)) {
                for (int device : devices()) {
                    long unused = primaries.discover(device);
                }
            }
            return context;
        }
    }

    /** The context that a call works in, or 0. As the call itself would, this starts one for all but the driver API. */
    public long contextOf(Call call) {
        long context = currentContext();
        if (call.isDriver()) {
            return context;
        }
        if (!isActive(context)) {
            Object none = Fields.create(call.owner(), "jcuda.Pointer");
            call(Fields.load(call.owner(), "jcuda.runtime.JCuda"), "cudaFree", none)
                    .proceed();
            context = currentContext();
        }
        synchronized (this) {
            if (log.resource(context) instanceof Entry.PrimaryContext primary) {
                primaries.retainedByRuntime(primary.device());
            }
        }
        return context;
    }

    /** Fails as an allocation does during a stream's capture. */
    public void checkCapture() {
        if (graphs.isCapturing()) {
            driver().memAllocAndFree();
        }
    }

    /** Work in flight may still use memory that is being freed. Other threads carry on meanwhile. */
    public void awaitWork(long context) {
        Driver driver = driver();
        long real = handles.real(context);
        try (Current current = driver.ctxGetCurrent() == real ? null : new Current(driver, real)) {
            if (graphs.isCapturing()) {
                driver.memAllocAndFree();
            } else {
                driver.ctxSynchronize();
            }
        }
    }

    /** The device of a context, or -1 if the log does not hold it. */
    public synchronized int deviceOf(long context) {
        return log.resource(context) instanceof Entry.Context found ? found.device() : -1;
    }

    /** Enters what a call did in the log. */
    public synchronized void record(Call call, Entry entry) {
        boolean orphan = entry.owner() == Entry.PROCESS && !(entry instanceof Entry.Context);
        if (orphan || !log.add(entry)) {
            obstacles.add("The program called " + call.name() + " on a context or handle that Reprise did not see"
                    + " being created. Create them all with JCuda.");
        }
    }

    /** Proceeds with a call that destroys the handle in its first argument, and returns whether it did. */
    public synchronized boolean destroy(Call call) {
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
        for (Entry entry : log.destroy(handle)) {
            if (entry instanceof Entry.Resource owned && owned.handle() != handle) {
                ended(owned.handle());
                handles.remove(owned.handle());
            }
        }
        ended(handle);
    }

    /** Tells the parts that a resource is gone. The caller holds the monitor. */
    public void ended(long handle) {
        obstacles.liftOwnedBy(handle);
        for (Part part : parts) {
            part.ended(handle);
        }
    }

    private synchronized boolean isActive(long context) {
        return log.resource(context) instanceof Entry.Context found && found.active();
    }
}
