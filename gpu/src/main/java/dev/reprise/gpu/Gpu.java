package dev.reprise.gpu;

import dev.reprise.cuda.Driver;
import dev.reprise.cuda.DriverException;
import dev.reprise.gpu.host.HostMemory;
import dev.reprise.gpu.jcuda.Bindings;
import dev.reprise.gpu.jcuda.Transformer;
import dev.reprise.hooks.CudaCalls;
import dev.reprise.replay.Entry;
import dev.reprise.seam.Region;
import dev.reprise.seam.RegionSource;
import dev.reprise.seam.RepriseException;
import dev.reprise.seam.Scannable;
import dev.reprise.seam.Unfinished;
import java.lang.instrument.Instrumentation;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The CUDA state of the program in this JVM: follows it, captures it and restores it. */
public final class Gpu {
    final CudaState state;

    /** Touches neither JNA nor CUDA. */
    public Gpu() {
        this(null);
    }

    Gpu(@Nullable Driver driver) {
        state = new CudaState(new LazyDriver(driver));
    }

    /** Intercepts JCuda, which must not have been loaded yet. A failure to do so becomes an obstacle. */
    public void install(Instrumentation instrumentation) {
        Interceptor interceptor = new Interceptor(state);
        CudaCalls.forwardTo(interceptor);
        Transformer.install(instrumentation, interceptor);
    }

    /** Whether this is a JCuda class whose static initialiser must run again in a restored JVM. */
    public static boolean isBinding(String className) {
        return Bindings.isBinding(className);
    }

    /** Whether this is a native library of JCuda whose calls are intercepted. */
    public static boolean isBindingLibrary(String nativeLibraryPath) {
        return Bindings.isLibrary(nativeLibraryPath);
    }

    /** Why a checkpoint must be refused now, each as sentences that give cause and remedy. */
    public List<String> obstacles() {
        List<String> obstacles = state.obstacles.list();
        List<Entry> entries;
        synchronized (state) {
            entries = state.log.entries();
        }
        obstacles.addAll(state.images.obstacles(entries));
        for (Part part : state.parts) {
            obstacles.addAll(part.obstacles());
        }
        return obstacles;
    }

    public HostMemory hostMemory() {
        return state.host;
    }

    /** Whether the program has initialised CUDA, so that a capture has something to write. */
    public boolean isInUse() {
        return state.isInitialised();
    }

    /** The stream captures, callbacks and waits that one stop must see the end of. */
    public Unfinished unfinished() {
        return state.graphs.unfinished();
    }

    /** Tells it of JCuda's classes that have been initialised, before {@link #threadStopped}. */
    public void noteBindings(List<Class<?>> bindings) {
        for (Class<?> binding : bindings) {
            state.bindings.put(binding.getName(), binding);
        }
    }

    /** Notes what CUDA keeps for this thread of the program. Each must do so once all have stopped. */
    public void threadStopped() {
        ContextCalls.noteTop(state);
        for (Part part : state.parts) {
            part.threadStopped();
        }
    }

    /** What to save with the heap: the name of each part that has objects, followed by them. */
    public Object[] objects() {
        List<Object> all = new ArrayList<>();
        for (Part part : state.parts) {
            Object objects = part.objects();
            if (objects != null) {
                all.addAll(List.of(part.name(), objects));
            }
        }
        return all.toArray();
    }

    /** Takes those back, after {@link #restore}. */
    public void resume(Object[] objects) {
        for (Part part : state.parts) {
            for (int i = 0; i < objects.length; i += 2) {
                if (objects[i].equals(part.name())) {
                    part.resume(objects[i + 1]);
                }
            }
        }
    }

    /** Must come before the heap is read. The program must be stopped. */
    public void awaitWorkOnHostMemory(Duration patience) {
        HostWork.await(state, patience);
    }

    /** The regions that {@link #captureMemory} would let be scanned now. The program may be running. */
    public List<Scannable> scannable() {
        List<Scannable> regions = new ArrayList<>();
        if (isInUse()) {
            synchronized (state) {
                for (Region region : state.arena().regions(state.handles, state.loans, false)) {
                    if (region instanceof Scannable scannable) {
                        regions.add(scannable);
                    }
                }
            }
        }
        return regions;
    }

    /** Loads what {@link #captureRest} needs. The program may be running. */
    public void rehearse() {
        if (isInUse()) {
            synchronized (state) {
                List<Region> unused = Capture.tables(state, state.log.entries());
            }
        }
    }

    /** Gives back what a checkpoint borrowed, once it has closed its scanners. */
    public void returnLoans() {
        state.loans.recall();
    }

    /** Waits for work in flight, and returns the device memory to save. The program must be stopped. */
    public List<Region> captureMemory() {
        return isInUse() ? Capture.memory(state) : List.of();
    }

    /** The rest of the state, after that and after each thread's {@link #threadStopped}. */
    public List<Region> captureRest() {
        if (!isInUse()) {
            return List.of();
        }
        state.graphs.beforeCapture();
        return Capture.rest(state);
    }

    /** Starts the driver, which takes long, ahead of {@link #restore}. */
    public void warmUp() {
        try {
            state.driver().init();
        } catch (DriverException | RepriseException reportedByRestore) {
            // It meets the same failure.
        }
    }

    public static boolean hasState(RegionSource source) {
        return source.has(Capture.LOG);
    }

    /** Builds the snapshot's state, if it has any. Needs no class of JCuda. */
    public void restore(RegionSource source) {
        if (hasState(source)) {
            Restore.run(state, source);
        }
    }

    /** Gives this thread of the program its context stack again after {@link #restore}. */
    public void threadResumed() {
        for (Part part : state.parts) {
            part.threadResumed();
        }
        for (Entry setting : state.log.settings(Entry.PROCESS)) {
            if (setting instanceof Entry.ContextStack stack
                    && stack.thread() == Thread.currentThread().getId()) {
                for (long context : stack.contexts()) {
                    if (context != 0) {
                        state.driver().ctxPushCurrent(state.handles.real(context));
                        state.stacks.push(context);
                    }
                }
            }
        }
    }
}
