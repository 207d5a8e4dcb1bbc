package dev.reprise.agent;

import static dev.reprise.agent.os.Stderr.LOG;

import dev.reprise.agent.crac.Crac;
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
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The steps of a checkpoint: notify, stop, capture, resume the job, commit, prune. */
final class Checkpointer {
    private static final Duration SILENT_WAIT = Duration.ofSeconds(5);

    private final Engine engine;
    private final Obstacles obstacles;
    private final Crac crac;
    private final Gpu gpu;
    private final Store store;
    private final Launch launch;
    private final Options options;

    /** Held from the stop until the outcome is out, so that a job which ends meanwhile does not cut that short. */
    private final Semaphore storing = new Semaphore(1, true);

    private int taken;
    private volatile boolean hasTried;
    private volatile boolean isEnding;

    Checkpointer(Engine engine, Gpu gpu, Crac crac, Store store, Launch launch, Options options) {
        obstacles = new Obstacles(engine, gpu);
        this.crac = crac;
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

    /** Gives the program its own speed back, after a warm-up, a trial or a checkpoint. */
    synchronized void settle() {
        engine.settle();
    }

    Trial trial() {
        return new Trial(engine, obstacles, this, crac, options.patience());
    }

    boolean isProgramEnding() {
        return isEnding || engine.hasProgramEnded();
    }

    /** A real checkpoint tells the user more, and a job that is ending needs none. */
    boolean needsTrial() {
        return !hasTried && !isEnding;
    }

    /**
     * Returns whether the job has been left stopped, which it is only after a commit.
     *
     * @param whenPrepared runs once, after the program's callbacks and before the stop
     * @param staysStopped asked when the capture is done
     */
    synchronized boolean checkpoint(Runnable whenPrepared, BooleanSupplier staysStopped, Consumer<Outcome> report) {
        long start = System.nanoTime();
        hasTried = true;
        Stop stop;
        try {
            try {
                crac.beforeCheckpoint(options.patience());
            } finally {
                whenPrepared.run();
            }
            engine.prepare();
            stop = stop();
        } catch (Throwable e) {
            fail(e, report);
            return false;
        }
        if (!storing.tryAcquire()) {
            abandon(stop, new RepriseException("The program is ending."), report);
            return false;
        }
        try {
            return store(stop, start, staysStopped, report);
        } finally {
            storing.release();
        }
    }

    /** For the JVM's exit: waits for a checkpoint that is being stored, and lets no other begin to. */
    void finishAndEnd() {
        isEnding = true;
        storing.acquireUninterruptibly();
    }

    /** Stops the program outside any stream capture, with its callbacks done. */
    Stop stop(Duration patience) throws InterruptedException {
        return engine.stop(patience, gpu.unfinished());
    }

    private Stop stop() throws InterruptedException {
        List<String> evident = obstacles.evident();
        if (evident.isEmpty()) {
            return stopPatiently();
        }
        try {
            // To find the other obstacles too.
            return stop(Obstacles.shortened(options.patience()));
        } catch (RepriseException e) {
            throw Refusal.of(evident);
        }
    }

    private Stop stopPatiently() throws InterruptedException {
        Duration rest = options.patience().minus(SILENT_WAIT);
        if (rest.isNegative() || rest.isZero()) {
            return stop(options.patience());
        }
        long start = System.nanoTime();
        try {
            return stop(SILENT_WAIT);
        } catch (RepriseException e) {
            if (System.nanoTime() - start < SILENT_WAIT.toNanos()) {
                throw e;
            }
            LOG.info("a checkpoint is waiting, for up to {} s more: {}", rest.toMillis() / 1000.0, e.getMessage());
        }
        return stop(rest);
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
                crac.resumed();
            }
            Snapshot snapshot = draft.commit(notes);
            stop.end(snapshot.path());
            report.accept(new Outcome(
                    true,
                    "checkpoint " + ++taken + ": paused " + Units.millis(paused) + ", " + Units.bytes(snapshot.bytes())
                            + ", committed in " + Units.millis(System.nanoTime() - start) + ": " + snapshot.path()));
            if (!isSuspended) {
                crac.end(null);
            }
        } catch (Throwable e) {
            abandon(stop, e, report);
            return false;
        }
        try {
            store.prune();
        } catch (RepriseException e) {
            LOG.warn("{}", e.getMessage());
        }
        return isSuspended;
    }

    private void abandon(Stop stop, Throwable cause, Consumer<Outcome> report) {
        try {
            stop.abandon();
        } finally {
            fail(cause, report);
        }
    }

    private void fail(Throwable cause, Consumer<Outcome> report) {
        Outcome outcome = Outcome.failure(cause);
        report.accept(outcome);
        crac.end(outcome.message());
    }

    /** The GPU and the heap are captured side by side, and the first failure ends both. */
    private void capture(Stop stop, Draft draft) throws Throwable {
        // Again, as the program has run on since the first look.
        List<String> evident = obstacles.evident();
        if (!evident.isEmpty()) {
            throw Refusal.of(obstacles.withThoseInHeap(evident, stop));
        }
        if (gpu.isInUse()) {
            gpu.noteBindings(stop.bindings());
            stop.runOnEachThread(gpu::threadStopped);
            gpu.awaitWorkOnHostMemory(options.patience());
        }
        AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
        Task<?> device = Task.start("capture", () -> attempt(() -> gpu.capture(draft), draft, failure));
        attempt(() -> stop.capture(draft), draft, failure);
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
}
