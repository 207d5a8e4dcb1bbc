package dev.reprise.gpu;

import dev.reprise.cuda.Driver;
import dev.reprise.cuda.DriverException;
import dev.reprise.gpu.memory.Arena;
import dev.reprise.replay.Current;
import dev.reprise.replay.Entry;
import dev.reprise.replay.LogFormat;
import dev.reprise.replay.Replayer;
import dev.reprise.seam.RegionSource;
import dev.reprise.seam.RepriseException;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/** Builds the CUDA state of a snapshot in a process that has none. */
final class Restore {
    private static final int OUT_OF_MEMORY = 2;
    private static final long MIB = 1 << 20;
    private static final String FREE_MEMORY = "Free memory on that GPU, or choose another with CUDA_VISIBLE_DEVICES.";

    private final CudaState state;
    private final Driver driver;
    private final Arena arena;
    private final Replayer replayer;

    private Restore(CudaState state) {
        this.state = state;
        this.driver = state.driver();
        this.arena = state.arena();
        this.replayer = new Replayer(driver, state.log, state.handles);
    }

    /** No call of the program runs meanwhile. */
    static void run(CudaState state, RegionSource source) {
        // Read while another thread may still be starting the driver.
        for (Entry entry : LogFormat.read(source.read(Capture.LOG)).entries()) {
            state.log.add(entry);
        }
        byte[] allocations = source.read(Capture.ALLOCATIONS);
        findDevices(state);
        new Restore(state).run(allocations, source);
    }

    private void run(byte[] allocations, RegionSource source) {
        CompletableFuture<Void> loaded = beside("load", () -> arena.load(allocations));
        try {
            for (Part part : state.parts) {
                part.reserve(source);
            }
            replayer.createContexts();
            state.variables.loadModules(replayer);
            join(loaded);
            checkFreeMemory();
            arena.reserve();
            fillAndCreateResources(source);
            for (Part part : state.parts) {
                part.restore(source);
            }
            replayer.recordEvents();
        } catch (DriverException e) {
            join(loaded);
            String remedy = e.code() == OUT_OF_MEMORY
                    ? "The program needs " + totalMiB() + " MiB besides its contexts, arrays and managed memory. "
                            + FREE_MEMORY
                    : "Check the GPU with nvidia-smi, or choose another with CUDA_VISIBLE_DEVICES.";
            throw new RepriseException("Cannot rebuild the program's GPU state: " + e.getMessage() + ". " + remedy, e);
        }
        state.initialised = true;
    }

    private static void findDevices(CudaState state) {
        try {
            state.driver().init();
        } catch (DriverException e) {
            throw new RepriseException(
                    "The program uses a GPU, but CUDA does not start here: " + e.getMessage()
                            + ". Check nvidia-smi and CUDA_VISIBLE_DEVICES.",
                    e);
        }
        SortedSet<Integer> used = new TreeSet<>();
        for (Entry.Context context : state.log.contexts()) {
            used.add(context.device());
        }
        for (Entry setting : state.log.settings(Entry.PROCESS)) {
            if (setting instanceof Entry.PrimaryFlags flags) {
                used.add(flags.device());
            }
        }
        int visible = state.driver().deviceGetCount();
        if (used.size() > visible) {
            throw new RepriseException("The program uses " + used.size() + " GPUs, but CUDA sees only " + visible
                    + " here. Make as many visible with CUDA_VISIBLE_DEVICES.");
        }
        state.fitDevices(used);
    }

    private void checkFreeMemory() {
        for (Entry.Context context : state.log.contexts()) {
            if (context.active()) {
                int device = context.device();
                long needed = arena.footprint(device);
                long free;
                try (Current current = new Current(driver, state.handles.real(context.handle()))) {
                    free = driver.memGetFree();
                }
                if (needed > free) {
                    throw new RepriseException("The program needs " + needed / MIB + " MiB on GPU " + device + " ("
                            + driver.deviceGetName(device) + "), which has " + free / MIB + " MiB free. "
                            + FREE_MEMORY);
                }
            }
        }
    }

    /** Compiling PTX, and mapping many small allocations, can each take as long as filling memory. */
    private void fillAndCreateResources(RegionSource source) {
        CompletableFuture<Void> mapped = beside("map", arena::map);
        CompletableFuture<Void> resources = beside("replay", replayer::createResources);
        try {
            source.read(arena.regions(state.handles, state.loans, source));
        } finally {
            // Its failure is the cause of the other.
            join(mapped);
        }
        join(resources);
    }

    private static CompletableFuture<Void> beside(String name, Runnable work) {
        return CompletableFuture.runAsync(work, task -> {
            Thread thread = new Thread(task, "reprise-gpu-".concat(name));
            thread.setDaemon(true);
            thread.start();
        });
    }

    private static void join(CompletableFuture<Void> work) {
        try {
            work.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    private long totalMiB() {
        long bytes = 0;
        for (int device : state.devices()) {
            bytes += arena.footprint(device);
        }
        return bytes / MIB;
    }
}
