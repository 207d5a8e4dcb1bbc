package dev.reprise.storage;

import dev.reprise.seam.Region;
import dev.reprise.seam.RegionSink;
import dev.reprise.seam.RepriseException;
import dev.reprise.seam.Scannable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** A snapshot being written. Nothing can find it until it is committed, and once a write fails it never can be. */
public final class Draft implements RegionSink, AutoCloseable {
    private final Store store;
    private final Path storeDirectory;
    private final SnapshotName name;
    private final List<Long> line;
    private final Path directory;
    private final long freeAtStart;
    private final Contents contents;
    private final Freezer freezer;
    /** Counts writes that are in progress or have failed. */
    private final AtomicInteger unfinishedWrites = new AtomicInteger();

    private boolean isUrgent;
    private volatile boolean ended;

    /** @param base the snapshot whose chunks it may share */
    Draft(Store store, Path storeDirectory, SnapshotName name, List<Long> line, @Nullable Snapshot base) {
        this.store = store;
        this.storeDirectory = storeDirectory;
        this.name = name;
        this.line = line;
        directory = storeDirectory.resolve(name + SnapshotName.PARTIAL);
        freeAtStart = storeDirectory.toFile().getUsableSpace();
        try {
            Libc.makeDirectory(directory);
        } catch (IOException e) {
            throw explain(e, 0);
        }
        contents = Contents.after(base, directory);
        freezer = new Freezer(contents);
    }

    /**
     * Does what it can while the program runs, so that {@link #write} need only copy. The commit writes the copies.
     *
     * @param regions those that are going to be written, as they are now
     * @param isHurried cuts it short
     */
    public void prepare(List<? extends Scannable> regions, BooleanSupplier isHurried) {
        try {
            freezer.prepare(regions, isHurried);
            freezer.defer(isHurried.getAsBoolean() ? 0 : store.lastSpooledBytes);
        } catch (IOException e) {
            throw explain(e, contents.bytes());
        }
    }

    /** For a program that will not run again: the commit comes as soon as it can, with no copies and no tidying. */
    public void hurry() {
        isUrgent = true;
        freezer.writeAtOnce();
    }

    @Override
    public void write(List<? extends Region> added) {
        unfinishedWrites.incrementAndGet();
        try {
            contents.pipeline.checkRunning();
            freezer.take(added);
        } catch (IOException e) {
            throw explain(e, contents.bytes());
        }
        unfinishedWrites.decrementAndGet();
    }

    /** Makes writes in progress throw soon, as will later writes and a commit. Any thread may call it. */
    public void abort() {
        contents.pipeline.stop();
    }

    /**
     * Makes the snapshot durable and then visible.
     *
     * @param notes text to keep in the manifest
     */
    public synchronized Snapshot commit(Map<String, List<String>> notes) {
        contents.pipeline.checkRunning();
        if (unfinishedWrites.get() != 0) {
            throw new IllegalStateException("A write to this draft has failed or is still in progress");
        }
        Path path = storeDirectory.resolve(name.toString());
        try {
            freezer.finish();
            store.committing();
            Manifest manifest = seal(notes);
            contents.pipeline.checkRunning();
            Files.move(directory, path, StandardCopyOption.ATOMIC_MOVE);
            ended = true;
            Directories.sync(storeDirectory);
            Snapshot snapshot = Snapshot.written(path, manifest);
            store.committed(snapshot);
            store.lastSpooledBytes = freezer.spooledBytes();
            return snapshot;
        } catch (DamagedSnapshotException e) {
            store.forgetBase();
            throw new RepriseException(e.getMessage() + " The next checkpoint writes everything anew.", e);
        } catch (IOException e) {
            throw explain(e, contents.bytes());
        } finally {
            abort();
        }
    }

    /** Where its files are until the commit. */
    public Path directory() {
        return directory;
    }

    /** Whether it could use the chunks of the snapshot before. */
    public boolean isIncremental() {
        return contents.files.hasInherited();
    }

    /** The size of the data files that it did not get from the snapshot before. */
    public long writtenBytes() {
        return contents.files.ownBytes();
    }

    private Manifest seal(Map<String, List<String>> notes) throws IOException {
        contents.flush();
        long[] usedBytes = contents.files.usedBytes(contents.regions().values());
        if (!isUrgent) {
            usedBytes = Compaction.run(contents, usedBytes);
        }
        Map<String, List<String>> copy = new LinkedHashMap<>();
        notes.forEach((key, lines) -> copy.put(key, List.copyOf(lines)));
        Manifest.Head head = new Manifest.Head(name.job(), line, store.nextTime(), copy);
        return contents.seal(head, usedBytes, contents.bytes() >= Sharing.LEAST_BYTES);
    }

    private RepriseException explain(IOException e, long bytes) {
        return e instanceof Libc.Failure failure && failure.isDiskFull()
                ? Failures.diskFull(storeDirectory, freeAtStart, bytes, e)
                : Failures.cannot("write a snapshot to", storeDirectory, e);
    }

    boolean hasEnded() {
        return ended;
    }

    /** Releases the threads and buffers, and discards the draft unless it was committed. No write may be in progress. */
    @Override
    public synchronized void close() {
        contents.close();
        freezer.close();
        if (!ended) {
            ended = true;
            try {
                Directories.erase(directory);
            } catch (IOException e) {
                throw Failures.cannot("remove", directory, e);
            }
        }
    }
}
