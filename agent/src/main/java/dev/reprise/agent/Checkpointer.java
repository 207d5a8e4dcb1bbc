package dev.reprise.agent;

import static dev.reprise.agent.os.Stderr.LOG;

import dev.reprise.agent.job.Launch;
import dev.reprise.agent.job.Options;
import dev.reprise.agent.os.Task;
import dev.reprise.gpu.Gpu;
import dev.reprise.jvm.Engine;
import dev.reprise.jvm.Refusal;
import dev.reprise.jvm.Stop;
import dev.reprise.seam.RepriseException;
import dev.reprise.seam.Units;
import dev.reprise.storage.Draft;
import dev.reprise.storage.Snapshot;
import dev.reprise.storage.Store;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The steps of a checkpoint: stop, capture, resume the job, commit, prune. */
final class Checkpointer {
    private final Engine engine;
    private final Gpu gpu;
    private final Store store;
    private final Launch launch;
    private final Options options;

    /** Held from the stop until the outcome is out, so that a job which ends meanwhile does not cut that short. */
    private final Semaphore storing = new Semaphore(1, true);

    private int taken;

    Checkpointer(Engine engine, Gpu gpu, Store store, Launch launch, Options options) {
        this.engine = engine;
        this.gpu = gpu;
        this.store = store;
        this.launch = launch;
        this.options = options;
    }

    /** Does the slow first-time work for what the program has loaded so far, so that a checkpoint need not. */
    synchronized void warmUp() {
        try {
            engine.warmUp();
            store.warmUp();
            List<String> unused = gpu.obstacles();
        } catch (RuntimeException | LinkageError e) {
            // A checkpoint does this again, and reports the failure if it lasts.
        }
    }

    /**
     * Returns whether the job has been left stopped, which it is only after a commit.
     *
     * @param staysStopped asked when the capture is done
     */
    synchronized boolean checkpoint(BooleanSupplier staysStopped, Consumer<Outcome> report) {
        long start = System.nanoTime();
        Stop stop;
        try {
            engine.prepare();
            refuseIfObstructed();
            stop = engine.stop(options.patience());
        } catch (Throwable e) {
            report.accept(failure(e));
            return false;
        }
        storing.acquireUninterruptibly();
        try {
            return store(stop, start, staysStopped, report);
        } finally {
            storing.release();
        }
    }

    /** For the JVM's exit: waits for a checkpoint that is being stored, and lets no other begin to. */
    void finishAndEnd() {
        storing.acquireUninterruptibly();
    }

    private boolean store(Stop stop, long start, BooleanSupplier staysStopped, Consumer<Outcome> report) {
        boolean isSuspended;
        try (Draft draft = store.begin()) {
            capture(stop, draft);
            Map<String, List<String>> notes = launch.notes(options, stop.launchFlags(launch.flags()), gpu.isInUse());
            isSuspended = staysStopped.getAsBoolean();
            long paused = System.nanoTime() - stop.since();
            if (!isSuspended) {
                stop.resume();
            }
            Snapshot snapshot = draft.commit(notes);
            stop.end(snapshot.path());
            report.accept(new Outcome(
                    true,
                    "checkpoint " + ++taken + ": paused " + Units.millis(paused) + ", " + Units.bytes(snapshot.bytes())
                            + ", committed in " + Units.millis(System.nanoTime() - start) + ": " + snapshot.path()));
        } catch (Throwable e) {
            stop.resume();
            stop.end(null);
            report.accept(failure(e));
            return false;
        }
        try {
            store.prune();
        } catch (RepriseException e) {
            LOG.warn("{}", e.getMessage());
        }
        return isSuspended;
    }

    /** The GPU and the heap are captured side by side, and the first failure ends both. */
    private void capture(Stop stop, Draft draft) throws Throwable {
        stop.runOnProgramThread(gpu::threadStopped);
        AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
        Task<?> device = Task.start("capture", () -> attempt(() -> gpu.capture(draft), draft, failure));
        attempt(
                () -> {
                    // Again, as the program has run on since the first look.
                    refuseIfObstructed();
                    stop.capture(draft);
                },
                draft,
                failure);
        device.join();
        Throwable first = failure.get();
        if (first != null) {
            throw first;
        }
    }

    private static void attempt(Runnable step, Draft draft, AtomicReference<@Nullable Throwable> failure) {
        try {
            step.run();
        } catch (Throwable e) {
            failure.compareAndSet(null, e);
            draft.abort();
        }
    }

    private void refuseIfObstructed() {
        List<String> obstacles = new ArrayList<>(gpu.obstacles());
        obstacles.addAll(engine.obstacles());
        Refusal.ifAny(obstacles);
    }

    private static Outcome failure(Throwable e) {
        String why;
        if (e instanceof RepriseException) {
            why = e.getMessage();
        } else if (e instanceof OutOfMemoryError) {
            why = "The JVM had too little memory to spare (" + e.getMessage() + "). Raise -Xmx.";
        } else {
            LOG.error("A fault in Reprise. Please report this.", e);
            why = e.toString();
        }
        return new Outcome(false, "checkpoint failed: " + why);
    }
}
