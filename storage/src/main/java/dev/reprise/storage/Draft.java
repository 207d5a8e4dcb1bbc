package dev.reprise.storage;

import com.sun.jna.LastErrorException;
import dev.reprise.seam.Region;
import dev.reprise.seam.RegionSink;
import dev.reprise.seam.RepriseException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/** A snapshot being written. Nothing can find it until it is committed, and once a write fails it never can be. */
public final class Draft implements RegionSink, AutoCloseable {
    private final Store store;
    private final Path storeDirectory;
    private final SnapshotName name;
    private final List<Long> line;
    private final Path directory;
    private final long freeAtStart;
    private final Medium medium;
    private final Pipeline<ChunkWriter> pipeline;
    private final Map<String, StoredRegion> regions = Collections.synchronizedMap(new LinkedHashMap<>());
    private final AtomicLong bytes = new AtomicLong();
    /** Counts writes that are in progress or have failed. */
    private final AtomicInteger unfinishedWrites = new AtomicInteger();

    private volatile boolean ended;

    Draft(Store store, Path storeDirectory, SnapshotName name, List<Long> line) {
        this.store = store;
        this.storeDirectory = storeDirectory;
        this.name = name;
        this.line = line;
        directory = storeDirectory.resolve(name + SnapshotName.PARTIAL);
        freeAtStart = storeDirectory.toFile().getUsableSpace();
        medium = Medium.of(storeDirectory);
        pipeline = new Pipeline<>(medium.workers, index -> new ChunkWriter(directory, index, medium));
        try {
            Libc.mkdir(Libc.string(directory), Trust.DIRECTORY_MODE);
        } catch (LastErrorException e) {
            throw explain(new Libc.Failure(e));
        }
    }

    @Override
    public void write(List<? extends Region> added) {
        unfinishedWrites.incrementAndGet();
        Transfer transfer = new Transfer();
        for (Region region : added) {
            StoredRegion stored = new StoredRegion(region.size(), medium.chunkBytes);
            if (regions.putIfAbsent(region.name(), stored) != null) {
                throw new IllegalArgumentException("Two regions are named \"" + region.name() + "\"");
            }
            transfer.add(region, stored);
            bytes.addAndGet(stored.size);
        }
        try {
            pipeline.run(transfer);
        } catch (IOException e) {
            throw explain(e);
        }
        unfinishedWrites.decrementAndGet();
    }

    /** Makes writes in progress throw soon, as will later writes and a commit. Any thread may call it. */
    public void abort() {
        pipeline.stop();
    }

    /**
     * Makes the snapshot durable and then visible, and releases the threads and buffers.
     *
     * @param notes text to keep in the manifest
     */
    public synchronized Snapshot commit(Map<String, List<String>> notes) {
        pipeline.checkRunning();
        if (unfinishedWrites.get() != 0) {
            throw new IllegalStateException("A write to this draft has failed or is still in progress");
        }
        Path path = storeDirectory.resolve(name.toString());
        try (pipeline) {
            store.committing();
            Manifest manifest = finishData(notes);
            byte[] encoded = manifest.encode();
            DataFile.save(directory.resolve(Manifest.FILE), encoded);
            Directories.sync(directory);
            pipeline.checkRunning();
            Files.move(directory, path, StandardCopyOption.ATOMIC_MOVE);
            ended = true;
            Directories.sync(storeDirectory);
            store.committed(line);
            return new Snapshot(path, manifest, encoded.length);
        } catch (IOException e) {
            throw explain(e);
        }
    }

    /** Makes everything that the manifest names durable. */
    private Manifest finishData(Map<String, List<String>> notes) throws IOException {
        byte[] table = ChunkTable.encode(regions);
        List<Crew.Task> tasks = new ArrayList<>();
        List<Manifest.Data> data = new ArrayList<>();
        tasks.add(() -> DataFile.save(directory.resolve(ChunkTable.FILE), table));
        for (ChunkWriter writer : pipeline.lanes()) {
            tasks.add(writer::finish);
            data.add(writer.describe());
        }
        pipeline.runAll(tasks);
        Map<String, List<String>> copy = new LinkedHashMap<>();
        notes.forEach((key, lines) -> copy.put(key, List.copyOf(lines)));
        long now = System.currentTimeMillis();
        return new Manifest(name.job(), line, now, bytes.get(), table.length, Manifest.checksum(table), data, copy);
    }

    private RepriseException explain(IOException e) {
        return e instanceof Libc.Failure failure && failure.isDiskFull()
                ? Failures.diskFull(storeDirectory, freeAtStart, bytes.get(), e)
                : Failures.cannot("write a snapshot to", storeDirectory, e);
    }

    boolean hasEnded() {
        return ended;
    }

    /** Discards the draft unless it was committed. */
    @Override
    public synchronized void close() {
        pipeline.close();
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
