package dev.reprise.storage;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.reprise.seam.RepriseException;
import dev.reprise.seam.Scannable;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One live job's hold on a directory of snapshots. It has one draft at a time, and prunes only between drafts. */
public final class Store implements AutoCloseable {
    private final Path directory;
    private final int keep;
    private final Trust trust;
    private final String job;
    private StoreLock lock;
    /** The numbers of the snapshots here that the job's present state descends from, oldest first. */
    private volatile List<Long> line = List.of();

    /** The last of those, as it was when the job wrote or restored it. */
    private volatile @Nullable Snapshot base;

    /** What the last pause copied to host memory. */
    volatile long lastSpooledBytes;

    private volatile long oldestElsewhere = Long.MAX_VALUE;
    private long lastNumber;

    /** For the thread that commits. */
    private long lastMillis;

    private volatile Runnable beforeCommit = () -> {};
    private @Nullable Draft draft;
    private boolean closed;

    private Store(Path dir, int keep, @Nullable Snapshot from) throws IOException {
        if (keep < 1) {
            throw new RepriseException("keep=" + keep + " would keep no snapshot. Use 1 or more.");
        }
        this.keep = keep;
        job = from != null
                ? from.manifest().head().job()
                : HexFormat.of().formatHex(randomBytes(SnapshotName.JOB_DIGITS / 2));
        trust = Trust.ofThisProcess();
        directory = prepare(dir.toAbsolutePath(), trust);
        if (from != null) {
            List<Long> ancestors = from.manifest().head().line();
            lastNumber = from.name().number();
            lastMillis = from.created().toEpochMilli();
            line = directory.equals(from.path().getParent()) ? ancestors : List.of();
            base = line.isEmpty() ? null : from;
        }
        lock = StoreLock.take(directory, trust);
        if (from != null) {
            lastNumber = Math.max(newestNumber(SnapshotName.list(directory)), UndoFiles.newestNumber(undoDirectory()));
        }
    }

    /** Starts a new job. Makes the directory if need be, and takes its lock. */
    public static Store create(Path dir, int keep) {
        return open(dir, keep, null);
    }

    /** As {@link #create}, for the job that wrote {@code from} and now carries on from it. */
    public static Store resume(Snapshot from, Path dir, int keep) {
        return open(dir, keep, from);
    }

    private static Store open(Path dir, int keep, @Nullable Snapshot from) {
        try {
            return new Store(dir, keep, from);
        } catch (IOException e) {
            throw Failures.cannot("keep snapshots in", dir, e);
        }
    }

    /** SecureRandom is slow to start. */
    static byte[] randomBytes(int count) {
        try (InputStream random = new FileInputStream("/dev/urandom")) {
            return random.readNBytes(count);
        } catch (IOException e) {
            throw Failures.cannot("read", Path.of("/dev/urandom"), e);
        }
    }

    static Path prepare(Path dir, Trust trust) throws IOException {
        Directories.makeDurably(dir);
        Path real = dir.toRealPath();
        trust.secureStore(real);
        if (!Files.isWritable(real)) {
            throw new RepriseException(
                    "Cannot keep snapshots in " + dir + ": it is not writable. Change that, or choose another dir=.");
        }
        return real;
    }

    /** Does ahead of {@link #begin} what could make that slow: links the native calls, and removes leftovers. */
    public synchronized void warmUp() {
        try {
            checkReady();
            Medium unused = Medium.of(directory);
            eraseLeftovers();
        } catch (IOException e) {
            throw Failures.cannot("keep snapshots in", directory, e);
        }
    }

    /** See {@link Rehearsal}. */
    public synchronized void rehearse(List<? extends Scannable> regions) {
        warmUp();
        try {
            Rehearsal.run(directory, regions);
        } catch (IOException e) {
            throw Failures.cannot("write to", directory, e);
        }
    }

    /** For a job with much device memory, whenever the JIT has forgotten its work. */
    public void rehearseLookups() {
        Rehearsal.lookUp(directory);
    }

    /** Starts a snapshot. It first removes leftovers of interrupted writes, whose space the snapshot may need. */
    public synchronized Draft begin() {
        try {
            checkReady();
            eraseLeftovers();
            List<SnapshotName> all = SnapshotName.list(directory);
            lastNumber = 1 + newestNumber(all);
            List<Long> extended = survivingLine(all);
            extended.add(lastNumber);
            draft = new Draft(this, directory, new SnapshotName(lastNumber, job), extended, base);
            return draft;
        } catch (IOException e) {
            throw Failures.cannot("write a snapshot to", directory, e);
        }
    }

    private long newestNumber(List<SnapshotName> all) {
        return Math.max(lastNumber, all.isEmpty() ? 0 : all.get(0).number());
    }

    /** No snapshot of the job and no undo file has a higher number. It is an open draft's, and 0 before the first. */
    public synchronized long lastNumber() {
        return lastNumber;
    }

    /** Where the job may keep {@link UndoFiles}. It does not exist until the job makes it. */
    public Path undoDirectory() {
        return UndoFiles.directory(directory, job);
    }

    /** The job's snapshots from this number on may be restored from other places, and need the undo journal too. */
    public void keepJournalFrom(long number) {
        oldestElsewhere = number;
    }

    /** For when the snapshot that the job resumes from has finished arriving. */
    public void landed(Snapshot snapshot) {
        base = base == null ? null : snapshot;
    }

    /** Free of symbolic links. */
    public Path directory() {
        return directory;
    }

    public String job() {
        return job;
    }

    /** The step makes durable what a snapshot relies on outside the store. If it throws, the commit fails. */
    public void beforeEachCommit(Runnable step) {
        beforeCommit = step;
    }

    /** Other levels order a job's snapshots by their times, so these go up even if this node's clock is behind. */
    long nextTime() {
        lastMillis = Math.max(lastMillis + 1, System.currentTimeMillis());
        return lastMillis;
    }

    void committing() {
        beforeCommit.run();
    }

    void committed(Snapshot snapshot) {
        line = snapshot.manifest().head().line();
        base = snapshot;
    }

    void forgetBase() {
        base = null;
    }

    /**
     * Keeps the newest {@code keep} snapshots on the job's line of descent, and deletes the job's older ones and the
     * leftovers of interrupted writes. Those off the line, as one that a restore passed over, do not count.
     */
    public synchronized void prune() {
        try {
            checkReady();
            List<SnapshotName> all = SnapshotName.list(directory);
            List<Long> surviving = survivingLine(all);
            long oldestKept = surviving.size() < keep ? 0 : surviving.get(surviving.size() - keep);
            for (SnapshotName name : all) {
                Path path = directory.resolve(name.toString());
                if (name.job().equals(job) && name.number() < oldestKept && isOurs(path)) {
                    Files.move(path, directory.resolve(name + SnapshotName.PARTIAL), StandardCopyOption.ATOMIC_MOVE);
                }
            }
            // Otherwise a crash could bring a snapshot back without its files.
            Directories.sync(directory);
            eraseLeftovers();
            Snapshot last = base;
            long spare = directory.toFile().getUsableSpace() - (last == null ? 0 : last.storedBytes());
            UndoFiles.prune(undoDirectory(), oldestKept, oldestElsewhere, spare / 2);
        } catch (IOException e) {
            throw Failures.cannot("delete old snapshots from", directory, e);
        }
    }

    private void checkReady() throws IOException {
        if (closed || (draft != null && !draft.hasEnded())) {
            throw new IllegalStateException("The store is closed, or has an open draft");
        }
        // The directory may have been deleted, or opened to others, while the job ran.
        prepare(directory, trust);
        if (!lock.isHeld()) {
            lock.close();
            lock = StoreLock.take(directory, trust);
        }
    }

    private List<Long> survivingLine(List<SnapshotName> all) {
        List<Long> surviving = new ArrayList<>();
        for (SnapshotName name : all) {
            if (name.job().equals(job) && line.contains(name.number())) {
                surviving.add(0, name.number());
            }
        }
        return surviving;
    }

    /** Under the lock no other job is writing, so a partial snapshot of any job is a leftover. */
    private void eraseLeftovers() throws IOException {
        for (String name : Directories.list(directory)) {
            if ((SnapshotName.isPartial(name) || name.equals(Rehearsal.DIRECTORY)) && isOurs(directory.resolve(name))) {
                Directories.erase(directory.resolve(name));
            }
        }
    }

    private boolean isOurs(Path path) throws IOException {
        return Files.isDirectory(path, NOFOLLOW_LINKS) && trust.owns(path);
    }

    /** Discards an open draft and releases the lock. */
    @Override
    public synchronized void close() {
        closed = true;
        try (StoreLock held = lock) {
            if (draft != null) {
                draft.close();
            }
        } catch (IOException e) {
            throw Failures.cannot("unlock", directory, e);
        }
    }
}
