package dev.reprise.agent;

import dev.reprise.agent.job.Launch;
import dev.reprise.agent.job.Options;
import dev.reprise.gpu.Gpu;
import dev.reprise.jvm.Engine;
import dev.reprise.seam.Scannable;
import dev.reprise.storage.Store;
import java.util.List;
import java.util.Map;

/** Does slow first-time work so that a checkpoint need not. A checkpoint reports any failure of it that lasts. */
final class Warming {
    private final Engine engine;
    private final Gpu gpu;
    private final Store store;
    private final Launch launch;
    private final Checkpointer checkpointer;
    private boolean hasRehearsed;
    private boolean scansDevice;

    Warming(Engine engine, Gpu gpu, Store store, Launch launch, Checkpointer checkpointer) {
        this.engine = engine;
        this.gpu = gpu;
        this.store = store;
        this.launch = launch;
        this.checkpointer = checkpointer;
    }

    /** For what the program has loaded so far. */
    void warmUp() {
        synchronized (checkpointer) {
            try {
                engine.warmUp();
                store.warmUp();
                List<String> unused = gpu.obstacles();
            } catch (RuntimeException | LinkageError e) {
                // Only speed depends on it.
            }
        }
    }

    /** Rehearses once CUDA has started, and again when there is device memory to scan. Returns whether that is yet to come. */
    boolean rehearse() {
        return checkpointer.beforeAnyCheckpoint(() -> {
            try {
                List<Scannable> regions = gpu.scannable();
                scansDevice = !regions.isEmpty();
                if (scansDevice || (!hasRehearsed && gpu.isInUse())) {
                    hasRehearsed = true;
                    engine.rehearse(gpu.unfinished());
                    store.rehearse(regions);
                    gpu.rehearse();
                    Map<String, List<String>> unused = launch.notes(Options.defaults(), List.of(), false);
                }
                rehearseLookups();
                return !scansDevice;
            } catch (RuntimeException | LinkageError e) {
                return false;
            } finally {
                gpu.returnLoans();
            }
        });
    }

    /** Gives the program its own speed back, after a warm-up, a trial or a checkpoint. */
    void settle() {
        synchronized (checkpointer) {
            if (engine.settle()) {
                rehearseLookups();
            }
        }
    }

    private void rehearseLookups() {
        if (scansDevice) {
            store.rehearseLookups();
        }
    }
}
