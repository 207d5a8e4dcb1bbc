package dev.reprise.agent.courier;

import static dev.reprise.agent.os.Stderr.LOG;

import dev.reprise.agent.courier.Message.Verb;
import dev.reprise.agent.job.Launch;
import dev.reprise.agent.job.Notes;
import dev.reprise.agent.job.Options;
import dev.reprise.agent.os.Task;
import dev.reprise.files.undo.RecentFiles;
import dev.reprise.seam.RepriseException;
import dev.reprise.seam.Units;
import dev.reprise.storage.Store;
import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the job's courier alive and informed, on a thread of its own. A checkpoint only leaves word here, so nothing
 * that befalls a level or the courier can hold it up. Without levels this does nothing.
 */
public final class Copies {
    /** So soon a courier that has died is missed. */
    private static final long QUIET_MILLIS = 2000;

    private static final long LEAVING_MILLIS = 5;
    private static final long MOST_RESTART_MILLIS = 60_000;

    private final File jar;
    private final String java = Launch.thisJava();
    private final String encoding = Launch.thisEncoding();
    private final Launch launch;
    private final Options options;
    private final Store store;
    private final RecentFiles recent;
    private long run = System.currentTimeMillis();
    private long restartMillis;

    private String snapshot = "";
    private String draft = "";
    private boolean isLeaving;

    /** Counts the changes to the three above. */
    private long changes;

    private long settledChanges = -1;
    private String lagging = "other levels";

    public Copies(File jar, Launch launch, Options options, Store store, RecentFiles recent) {
        this.jar = jar;
        this.launch = launch;
        this.options = options;
        this.store = store;
        this.recent = recent;
        if (options.levels().isAny()) {
            recent.turnOn();
        }
    }

    /** Adds what a snapshot needs for a restore whose journal has come from another level. */
    public void addNotes(Map<String, List<String>> notes) {
        if (!recent.lines().isEmpty()) {
            notes.put(Notes.RECENT_FILES, recent.lines());
        }
    }

    /** Takes on the courier that served the restore, if any did. */
    public void start(ThreadGroup threads, @Nullable Link courier) {
        if (options.levels().isAny()) {
            store.keepJournalFrom(0);
            Task.start(threads, "courier", () -> serve(courier));
        } else if (courier != null) {
            courier.end();
        }
    }

    /** After its last snapshot the job exits, so every level is due for that one. */
    public synchronized void drafting(Path directory, boolean isLast) {
        draft = directory.toString();
        isLeaving = isLast;
        changed();
    }

    /** Also for the snapshot that the job was restored from. */
    public synchronized void committed(Path path) {
        snapshot = path.toString();
        draftEnded();
    }

    public synchronized void draftEnded() {
        draft = "";
        changed();
    }

    /** The courier then lets go of pruned files, if the store needs their room. */
    public synchronized void pruned() {
        changed();
    }

    /** For TERM: waits until each level has the last snapshot or has failed to take it, but not past the grace period. */
    public synchronized void finish(long termNanos) throws InterruptedException {
        if (!options.levels().isAny() || snapshot.isEmpty()) {
            return;
        }
        isLeaving = true;
        changed();
        Duration grace = options.levels().grace();
        for (long left; settledChanges != changes && (left = termNanos + grace.toNanos() - System.nanoTime()) > 0; ) {
            TimeUnit.NANOSECONDS.timedWait(this, left);
        }
        if (settledChanges != changes && !lagging.isEmpty()) {
            LOG.warn(
                    "the grace period of {} is over. {} is saved, but has not reached {}. Raise grace= if the job may take longer to exit.",
                    Units.millis(grace.toNanos()),
                    snapshot,
                    lagging);
        }
    }

    private void changed() {
        changes++;
        notifyAll();
    }

    private void serve(@Nullable Link first) {
        for (Link courier = first; ; courier = null) {
            try {
                courier = courier != null ? courier : Link.start(java, jar, encoding);
                inform(courier);
            } catch (InterruptedException | RuntimeException | Error e) {
                LOG.warn(
                        "snapshots are not being copied to other levels for now. {}",
                        e instanceof RepriseException ? e.getMessage() : e);
            }
            if (courier != null) {
                courier.end();
            }
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(restartMillis));
            restartMillis = Math.min(MOST_RESTART_MILLIS, 2 * restartMillis + 500);
        }
    }

    /** Ends only by throwing. */
    private void inform(Link courier) throws InterruptedException {
        courier.setUp(options.levels());
        run = courier.ask(Message.of(Verb.START, store.directory(), options.dir(), store.job(), run, launch.describe()))
                .number(0);
        for (long told = -1; ; restartMillis /= 2) {
            Message update;
            synchronized (this) {
                if (told == changes) {
                    TimeUnit.MILLISECONDS.timedWait(this, isLeaving ? LEAVING_MILLIS : QUIET_MILLIS);
                }
                told = changes;
                update = Message.of(Verb.UPDATE, snapshot, draft, isLeaving);
            }
            Message answer = courier.ask(update);
            store.keepJournalFrom(answer.number(0));
            synchronized (this) {
                settledChanges = answer.flag(1) ? told : -1;
                lagging = answer.text(2);
                notifyAll();
            }
        }
    }
}
