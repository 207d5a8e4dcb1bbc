package dev.reprise.agent;

import static dev.reprise.agent.os.Stderr.LOG;

import dev.reprise.agent.crac.Crac;
import dev.reprise.agent.job.Launch;
import dev.reprise.agent.job.Options;
import dev.reprise.gpu.Gpu;
import dev.reprise.jvm.Engine;
import dev.reprise.jvm.Refusal;
import dev.reprise.jvm.Stop;
import dev.reprise.seam.RepriseException;
import dev.reprise.seam.Scannable;
import dev.reprise.seam.Units;
import dev.reprise.storage.Draft;
import dev.reprise.storage.Snapshot;
import dev.reprise.storage.Store;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The steps of a checkpoint: prepare, notify, stop, capture, resume the job, commit, prune. */
final class Checkpointer {
    private static final Duration SILENT_WAIT = Duration.ofSeconds(5);

    private final Engine engine;
    private final Obstacles obstacles;
    private final Crac crac;
    private final Gpu gpu;
    private final Store store;
    private final Launch launch;
    private final Options options;

    /** Held while a draft is worked on, so that a job which ends meanwhile does not cut that short. */
    private final Semaphore storing = new Semaphore(1, true);

    final Period period;
    private volatile @Nullable Draft open;
    private int taken;
    private boolean hasRehearsed;
    private boolean scansDevice;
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
        period = new Period(options);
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

    /** Rehearses storing once, and again when there is device memory to scan. Returns whether that is yet to come. */
    synchronized boolean rehearse() {
        if (hasTried || !storing.tryAcquire()) {
            return false;
        }
        try {
            List<Scannable> regions = gpu.scannable();
            if (!hasRehearsed || !regions.isEmpty()) {
                hasRehearsed = true;
                store.rehearse(regions);
                gpu.rehearse();
                Map<String, List<String>> unused = launch.notes(options, List.of(), false);
            }
            scansDevice = !regions.isEmpty();
            if (scansDevice) {
                store.rehearseLookups();
            }
            return regions.isEmpty();
        } catch (RuntimeException | LinkageError e) {
            // A checkpoint reports the failure if it lasts.
            return false;
        } finally {
            gpu.returnLoans();
            storing.release();
        }
    }

    /** Gives the program its own speed back, after a warm-up, a trial or a checkpoint. */
    synchronized void settle() {
        if (engine.settle() && scansDevice) {
            store.rehearseLookups();
        }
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
     * @param staysStopped may turn true at any time, and is asked last when the capture is done
     */
    synchronized boolean checkpoint(Runnable whenPrepared, BooleanSupplier staysStopped, Consumer<Outcome> report) {
        long start = System.nanoTime();
        hasTried = true;
        try {
            Draft draft;
            Capture capture;
            Stop stop;
            try {
                try {
                    draft = prepare(staysStopped);
                    capture = new Capture(gpu, obstacles, draft);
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
                abandon(stop, ending(), report);
                return false;
            }
            try {
                return store(stop, draft, capture, start, staysStopped, report);
            } finally {
                storing.release();
            }
        } finally {
            closeDraft();
        }
    }

    /** Opens a draft, and does what the pause need not wait for. */
    private Draft prepare(BooleanSupplier staysStopped) {
        if (!storing.tryAcquire()) {
            throw ending();
        }
        try {
            Draft draft = store.begin();
            open = draft;
            if (!staysStopped.getAsBoolean()) {
                // Only the program's callbacks could still remove an obstacle.
                boolean mayWork = crac.hasResources() || obstacles.evident().isEmpty();
                draft.prepare(mayWork ? gpu.scannable() : List.of(), () -> isEnding || staysStopped.getAsBoolean());
            }
            return draft;
        } finally {
            storing.release();
        }
    }

    private static RepriseException ending() {
        return new RepriseException("The program is ending.");
    }

    private void closeDraft() {
        Draft draft = open;
        try {
            if (draft != null) {
                draft.close();
            }
        } catch (RepriseException e) {
            LOG.warn("{}", e.getMessage());
        } finally {
            open = null;
            gpu.returnLoans();
        }
    }

    /** For the JVM's exit: waits for a checkpoint that is being stored, and lets no other begin to. */
    void finishAndEnd() {
        isEnding = true;
        storing.acquireUninterruptibly();
        closeDraft();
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

    private boolean store(
            Stop stop,
            Draft draft,
            Capture capture,
            long start,
            BooleanSupplier staysStopped,
            Consumer<Outcome> report) {
        boolean isSuspended;
        try {
            if (staysStopped.getAsBoolean()) {
                draft.hurry();
            }
            capture.run(stop, options.patience());
            Map<String, List<String>> notes = launch.notes(options, stop.launchFlags(launch.flags()), gpu.isInUse());
            isSuspended = staysStopped.getAsBoolean();
            long paused = System.nanoTime() - stop.since();
            if (!isSuspended) {
                stop.resume();
                crac.resumed();
            }
            Snapshot snapshot = draft.commit(notes);
            stop.end(snapshot.path());
            long took = System.nanoTime() - start;
            period.measured(Duration.ofNanos(paused), Duration.ofNanos(took));
            report.accept(new Outcome(
                    true,
                    "checkpoint " + ++taken + ": paused " + Units.millis(paused) + ", " + Units.bytes(snapshot.bytes())
                            + " (" + Units.bytes(draft.writtenBytes()) + " written), committed in " + Units.millis(took)
                            + ": " + snapshot.path()));
            if (!isSuspended) {
                crac.end(null);
            }
        } catch (Throwable e) {
            abandon(stop, e, report);
            return false;
        }
        closeDraft();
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
        closeDraft();
        Outcome outcome = Outcome.failure(cause);
        report.accept(outcome);
        crac.end(outcome.message());
    }
}
