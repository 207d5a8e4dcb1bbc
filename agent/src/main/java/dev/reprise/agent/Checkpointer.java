package dev.reprise.agent;

import static dev.reprise.agent.os.Stderr.LOG;

import dev.reprise.agent.courier.Copies;
import dev.reprise.agent.crac.Crac;
import dev.reprise.agent.job.Launch;
import dev.reprise.agent.job.Options;
import dev.reprise.gpu.Gpu;
import dev.reprise.jvm.Engine;
import dev.reprise.jvm.Stop;
import dev.reprise.seam.RepriseException;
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

    private final Engine engine;
    private final Obstacles obstacles;
    private final Stopper stopper;
    private final Crac crac;
    private final Gpu gpu;
    private final Store store;
    private final Launch launch;
    private final Options options;

    /** Held while a draft is worked on, so that a job which ends meanwhile does not cut that short. */
    private final Semaphore storing = new Semaphore(1, true);

    final Period period;
    final Copies copies;
    private volatile @Nullable Draft open;
    private int taken;
    private volatile boolean hasTried;
    private volatile boolean isEnding;

    Checkpointer(Engine engine, Gpu gpu, Crac crac, Store store, Copies copies, Launch launch, Options options) {
        obstacles = new Obstacles(engine, gpu);
        stopper = new Stopper(engine, gpu, obstacles, options.patience());
        this.crac = crac;
        this.engine = engine;
        this.gpu = gpu;
        this.store = store;
        this.copies = copies;
        this.launch = launch;
        this.options = options;
        period = new Period(options);
    }

    /** Runs a step that neither a checkpoint nor the JVM's exit may overlap. Returns false if it is too late for it. */
    synchronized boolean beforeAnyCheckpoint(BooleanSupplier step) {
        if (hasTried || !storing.tryAcquire()) {
            return false;
        }
        try {
            return step.getAsBoolean();
        } finally {
            storing.release();
        }
    }

    Trial trial() {
        return new Trial(engine, obstacles, stopper, this, crac);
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
        Draft draft;
        Capture capture;
        Stop stop;
        try {
            try {
                draft = prepare(staysStopped);
            } finally {
                // Even after a failure, which a program that asked for this checkpoint then learns of.
                notifyResources(whenPrepared);
            }
            capture = new Capture(gpu, obstacles, draft);
            engine.prepare();
            stop = stopper.forCheckpoint();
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
    }

    /** Opens a draft, and does what the pause need not wait for. */
    private Draft prepare(BooleanSupplier staysStopped) {
        if (!storing.tryAcquire()) {
            throw ending();
        }
        try {
            Draft draft = store.begin();
            open = draft;
            copies.drafting(draft.directory(), staysStopped.getAsBoolean());
            if (!staysStopped.getAsBoolean()) {
                engine.rehearse(gpu.unfinished());
                // Only the program's callbacks could still remove an obstacle.
                boolean mayWork = crac.hasResources() || obstacles.evident().isEmpty();
                draft.prepare(mayWork ? gpu.scannable() : List.of(), () -> isEnding || staysStopped.getAsBoolean());
            }
            return draft;
        } finally {
            storing.release();
        }
    }

    private void notifyResources(Runnable whenPrepared) {
        try {
            crac.beforeCheckpoint(options.patience());
        } finally {
            whenPrepared.run();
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
            copies.draftEnded();
            gpu.returnLoans();
        }
    }

    /** For the JVM's exit: waits for a checkpoint that is being stored, and lets no other begin to. */
    void finishAndEnd() {
        isEnding = true;
        storing.acquireUninterruptibly();
        closeDraft();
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
            copies.addNotes(notes);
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
            report.accept(Outcome.committed(++taken, paused, took, draft, snapshot));
            copies.committed(snapshot.path());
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
            copies.pruned();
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
