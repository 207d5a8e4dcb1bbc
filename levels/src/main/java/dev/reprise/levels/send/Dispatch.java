package dev.reprise.levels.send;

import dev.reprise.levels.Level;
import dev.reprise.levels.Policy;
import dev.reprise.levels.format.Edition;
import dev.reprise.levels.format.Label;
import dev.reprise.levels.format.Names;
import dev.reprise.levels.format.Secret;
import dev.reprise.seam.RepriseException;
import dev.reprise.storage.HeldFiles;
import dev.reprise.storage.Snapshot;
import dev.reprise.storage.UndoFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Follows one run of a job, and has its snapshots and its undo journal copied to each level. */
public final class Dispatch implements AutoCloseable {
    /** What the job did to its files in the last moments before its node died is not known elsewhere. */
    private static final Duration JOURNAL_POLL = Duration.ofMillis(200);

    private static final Policy NEAR_JOURNAL = new Policy(1, Duration.ZERO, 1);
    private static final Policy FAR_JOURNAL = new Policy(1, Duration.ofSeconds(5), 1);

    private final Consumer<String> say;
    private final Outbox snapshots = new Outbox();
    private final List<JournalWatch> journals = new ArrayList<>();
    private final List<Sender> snapshotSenders = new ArrayList<>();
    private final List<Sender> journalSenders = new ArrayList<>();
    private final List<Thread> threads = new ArrayList<>();
    private @Nullable Path newest;

    /** @param run when it started, which must be after every earlier run of the job did */
    public Dispatch(
            Path store, String job, long run, Label label, List<Level> levels, Secret secret, Consumer<String> say) {
        this.say = say;
        for (Level level : levels) {
            Level forJournal = new Level(level.code(), level.shelves(), level.isNear() ? NEAR_JOURNAL : FAR_JOURNAL);
            Sender sender =
                    new Sender(new Route(level, job, run, label, secret), snapshots, new Reports(level, false, say));
            JournalWatch journal = new JournalWatch(UndoFiles.directory(store, job), sender);
            snapshotSenders.add(sender);
            journals.add(journal);
            journalSenders.add(new Sender(
                    new Route(forJournal, Names.journalFolder(job), run, label, secret),
                    journal.outbox,
                    new Reports(level, true, say)));
        }
    }

    private void start() {
        for (Sender sender : snapshotSenders) {
            startThread(() -> {
                if (snapshots.state().newest() == null) {
                    sender.probe();
                }
                sender.run();
            });
        }
        journalSenders.forEach(this::startThread);
        startThread(() -> {
            while (!Thread.currentThread().isInterrupted()) {
                journals.forEach(JournalWatch::look);
                LockSupport.parkNanos(JOURNAL_POLL.toNanos());
            }
        });
    }

    private void startThread(Runnable work) {
        Thread thread = new Thread(work, "reprise-sender");
        thread.setDaemon(true);
        thread.start();
        threads.add(thread);
    }

    /**
     * Takes note of where the job stands. The first call starts the senders.
     *
     * @param snapshot the last that the job has committed, or was restored from
     * @param draft the directory of the one that it is writing
     * @param isLeaving it is about to exit, so every level is due
     */
    public void update(@Nullable Path snapshot, @Nullable Path draft, boolean isLeaving) {
        if (snapshot != null && !snapshot.equals(newest)) {
            newest = snapshot;
            try {
                Snapshot opened = Snapshot.open(snapshot);
                snapshots.add(snapshot, Edition.of(opened), HeldFiles.ofSnapshot(opened));
            } catch (IOException | RepriseException e) {
                // One that has been pruned has a successor.
                if (Files.exists(snapshot)) {
                    say.accept(snapshot + " cannot be copied to other levels. " + e.getMessage());
                }
            }
        }
        snapshots.update(draft, isLeaving);
        if (isLeaving) {
            for (JournalWatch journal : journals) {
                journal.look();
                journal.outbox.update(null, true);
            }
        }
        if (threads.isEmpty()) {
            start();
        }
    }

    /** For a job that is leaving: whether each level has everything, or has failed to take it. */
    public boolean isSettled() {
        return Stream.concat(snapshotSenders.stream(), journalSenders.stream()).allMatch(Sender::isSettled);
    }

    /** The names of the levels that lack the newest snapshot. */
    public List<String> lagging() {
        return snapshotSenders.stream()
                .filter(sender -> !sender.hasNewest())
                .map(sender -> sender.level().name())
                .toList();
    }

    /** No level holds a snapshot with a lower number. */
    public long oldestNumber() {
        return snapshotSenders.stream().mapToLong(Sender::oldestNumber).min().orElseThrow();
    }

    /** Returns when each sender has ended the copy that it is making. */
    @Override
    public void close() throws InterruptedException {
        threads.forEach(Thread::interrupt);
        for (Thread thread : threads) {
            thread.join();
        }
    }
}
