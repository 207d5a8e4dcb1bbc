package dev.reprise.agent;

import static dev.reprise.agent.os.Stderr.LOG;

import dev.reprise.agent.courier.Link;
import dev.reprise.agent.job.Launch;
import dev.reprise.agent.job.Notes;
import dev.reprise.agent.job.Options;
import dev.reprise.agent.job.Relaunch;
import dev.reprise.agent.os.Task;
import dev.reprise.files.undo.RecentFiles;
import dev.reprise.gpu.Gpu;
import dev.reprise.gpu.os.AddressTakenException;
import dev.reprise.jvm.Engine;
import dev.reprise.jvm.RestoreSteps;
import dev.reprise.seam.RepriseException;
import dev.reprise.seam.Units;
import dev.reprise.storage.DamagedSnapshotException;
import dev.reprise.storage.Reader;
import dev.reprise.storage.Snapshot;
import dev.reprise.storage.Store;
import dev.reprise.storage.UndoFiles;
import java.nio.file.Path;
import java.util.List;

/**
 * The steps of a restore, in the job's new JVM. The GPU's take longest, so they start first and run beside the rest;
 * the main thread waits for them only when its stack stands again.
 */
final class Restore {
    private final Relaunch relaunch;
    private final Task<?> jna;
    private final Gpu gpu;
    private final Snapshot snapshot;
    private final Options options;
    private final Store store;
    private final Task<Reader> reader;
    private final ProgressBar progress;
    private final Task<?> device;

    /** Where the snapshot is, or will be once it has all arrived. */
    private final Path path;

    Restore(Relaunch relaunch, Task<?> jna, Gpu gpu, ThreadGroup threads) {
        this.relaunch = relaunch;
        this.jna = jna;
        this.gpu = gpu;
        try {
            snapshot = relaunch.open();
        } catch (DamagedSnapshotException e) {
            throw relaunch.fallBack(e, jna).exec(jna);
        }
        path = relaunch.supply() == null
                ? snapshot.path()
                : snapshot.path().resolveSibling(snapshot.name().toString());
        options = relaunch.options(snapshot);
        store = Store.resume(snapshot, options.dir(), options.keep());
        reader = Task.compute(threads, "open", () -> {
            jna.join();
            return snapshot.reader(relaunch.supply());
        });
        progress = new ProgressBar(() -> reader.join().bytesRead(), snapshot.bytes());
        device = Task.start(threads, "restore", () -> orGiveUp(this::restoreDevice));
        Task.start(threads, "progress", progress);
        if (Relaunch.usesGpu(snapshot)) {
            Task.start(threads, "read-ahead", () -> reader.join().readAhead());
        }
    }

    Launch launch() {
        return Launch.of(snapshot.notes());
    }

    Options options() {
        return options;
    }

    Path undoDirectory() {
        return snapshot.undoDirectory();
    }

    void tell(RecentFiles recent) {
        recent.restore(
                snapshot.notes().getOrDefault(Notes.RECENT_FILES, List.of()),
                UndoFiles.doubt(undoDirectory(), snapshot.created()));
    }

    Path path() {
        return path;
    }

    Store store() {
        return store;
    }

    /** {@code whenRunning} is called just before the program carries on. */
    void load(Engine engine, Runnable whenRunning) {
        RestoreSteps steps = new RestoreSteps() {
            @Override
            public void awaitOthers() {
                turnToAnyNewer();
                device.join();
                Link supply = relaunch.supply();
                if (supply != null) {
                    store.landed(Snapshot.open(supply.land()));
                }
            }

            @Override
            public void onEachThread() {
                gpu.threadResumed();
            }

            @Override
            public void beforeProgram() {
                reader.join().close();
                progress.finish();
                LOG.info("restored {} from {}", Units.bytes(snapshot.bytes()), path);
                whenRunning.run();
            }

            @Override
            public void giveUp(Throwable failure) {
                Restore.this.giveUp(failure);
            }
        };
        orGiveUp(() -> engine.restore(reader.join(), steps));
    }

    private void restoreDevice() {
        if (Relaunch.usesGpu(snapshot)) {
            jna.join();
            gpu.warmUp();
            gpu.restore(reader.join());
        }
    }

    /** Never returns if another level has something newer than what the store had. */
    private synchronized void turnToAnyNewer() {
        jna.join();
        Relaunch newer = relaunch.instead();
        if (newer != null) {
            progress.finish();
            throw newer.exec(jna);
        }
    }

    private void orGiveUp(Runnable step) {
        try {
            step.run();
        } catch (Throwable e) {
            giveUp(e);
        }
    }

    /** Never returns, so the first thread to fail has the last word. */
    private synchronized void giveUp(Throwable failure) {
        progress.finish();
        try {
            if (failure instanceof DamagedSnapshotException damage) {
                throw relaunch.fallBack(damage, jna).exec(jna);
            }
            turnToAnyNewer();
            if (failure instanceof RecentFiles.UnrecordedChange change && relaunch.courier() != null) {
                // The journal may know enough for an earlier one.
                throw relaunch.fallBack(change, jna).exec(jna);
            } else if (failure instanceof AddressTakenException && relaunch.mayTryAgain()) {
                throw relaunch.again().exec(jna);
            } else if (failure instanceof RepriseException) {
                throw new RepriseException("Cannot restore " + path + ". " + failure.getMessage());
            } else if (failure instanceof OutOfMemoryError) {
                throw new RepriseException("Cannot restore " + path + ". The JVM has too little memory ("
                        + failure.getMessage() + "). Raise the limit for the restore, as in _JAVA_OPTIONS=-Xmx8g.");
            }
            throw failure;
        } catch (Throwable e) {
            Agent.exit(e);
        }
    }
}
