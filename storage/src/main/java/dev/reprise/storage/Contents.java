package dev.reprise.storage;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The files of a snapshot while they are being written, and the regions in them. */
final class Contents implements AutoCloseable {
    /** Each worker makes a file, and later snapshots inherit those of one that shares. */
    private static final long BYTES_PER_SHARING_WORKER = 32 << 20;

    /** Fewer take about as long as waking a worker. */
    private static final int LOOKUPS_PER_WORKER = 8192;

    /** A worker then gets a quarter of a processor that the program wants too. */
    private static final int NICE_BESIDE = 5;

    final Path directory;
    final Medium medium;
    final Scratch scratch;
    final DataFiles files;
    final Sharing sharing;
    final Pipeline<ChunkWriter> pipeline;
    private final Map<String, StoredRegion> regions = new LinkedHashMap<>();
    private long bytes;

    /** Takes on the scratch memory, to close it. */
    Contents(Path directory, Scratch scratch, DataFiles files, Sharing sharing) {
        this.directory = directory;
        this.scratch = scratch;
        this.files = files;
        this.sharing = sharing;
        medium = Medium.of(directory);
        pipeline = new Pipeline<>(medium.workers, () -> new ChunkWriter(files, medium, sharing));
    }

    /** @param base the snapshot whose chunks they may share */
    static Contents after(@Nullable Snapshot base, Path directory) {
        Scratch scratch = new Scratch();
        DataFiles files = new DataFiles(directory);
        return new Contents(directory, scratch, files, Sharing.with(base, files, scratch));
    }

    synchronized StoredRegion add(String name, StoredRegion region) {
        if (regions.putIfAbsent(name, region) != null) {
            throw new IllegalArgumentException("Two regions are named \"" + name + "\"");
        }
        bytes += region.size;
        return region;
    }

    /** The size of all regions so far. */
    synchronized long bytes() {
        return bytes;
    }

    synchronized Map<String, StoredRegion> regions() {
        return new LinkedHashMap<>(regions);
    }

    /** Gives the chunks of a digested region their entries if they need not be written, and returns the others. */
    int[] missing(StoredRegion region) throws IOException {
        int shares = Math.max(1, Math.min(Medium.MEMORY.workers, region.chunkCount / LOOKUPS_PER_WORKER));
        int share = (region.chunkCount + shares - 1) / shares;
        int[] missing = new int[region.chunkCount];
        int[] counts = new int[shares];
        List<Crew.Task> tasks = new ArrayList<>();
        for (int i = 0; i < shares; i++) {
            int index = i;
            int end = Math.min(region.chunkCount, (i + 1) * share);
            tasks.add(() -> counts[index] = sharing.index.resolve(region, index * share, end, missing, index * share));
        }
        pipeline.runAll(tasks);
        int found = 0;
        for (int i = 0; i < shares; i++) {
            System.arraycopy(missing, i * share, missing, found, counts[i]);
            found += counts[i];
        }
        return Arrays.copyOf(missing, found);
    }

    /** Leaves the program a processor, as a worker that waits for one holds up the others too. */
    void write(List<Part> parts) throws IOException {
        write(parts, medium.workersBeside, NICE_BESIDE);
    }

    void writeAlone(List<Part> parts) throws IOException {
        write(parts, medium.workers, 0);
    }

    private void write(List<Part> parts, int workers, int nice) throws IOException {
        boolean areResolved = true;
        for (Part part : parts) {
            // Digesting takes more workers than writing what has changed would.
            areResolved &= part.isResolved() || part.memory().size() < BYTES_PER_SHARING_WORKER;
        }
        pipeline.run(
                new Transfer(
                        parts,
                        medium,
                        files.hasInherited() && areResolved ? BYTES_PER_SHARING_WORKER : Transfer.BYTES_PER_WORKER),
                workers,
                nice);
    }

    /** Makes the chunks that have been written durable. */
    void flush() throws IOException {
        List<Crew.Task> tasks = new ArrayList<>();
        for (ChunkWriter writer : pipeline.lanes()) {
            tasks.add(writer::finish);
        }
        pipeline.runAll(tasks);
    }

    /**
     * Writes the tables and then the manifest, durably. All chunks must have been flushed.
     *
     * @param usedBytes of each data file
     * @param isShareable whether to keep the digests
     */
    Manifest seal(Manifest.Head head, long[] usedBytes, boolean isShareable) throws IOException {
        Map<String, StoredRegion> all = regions();
        List<Manifest.Data> data = files.keepUsed(usedBytes);
        Manifest.Table[] tables = new Manifest.Table[2];
        pipeline.runAll(
                List.<Crew.Task>of(() -> tables[0] = save(ChunkTable.FILE, ChunkTable.encode(all, scratch)), () -> {
                    if (isShareable && !data.isEmpty()) {
                        tables[1] = save(DigestTable.FILE, DigestTable.encode(sharing.key(), all.values(), scratch));
                    }
                }));
        Manifest manifest = new Manifest(head, bytes(), tables[0], tables[1], data);
        byte[] encoded = manifest.encode();
        save(Manifest.FILE, scratch.take(encoded.length).put(0, encoded));
        Directories.sync(directory);
        return manifest;
    }

    private Manifest.Table save(String name, ByteBuffer contents) throws IOException {
        try (DataFile file = DataFile.create(directory.resolve(name), false)) {
            file.write(Staging.address(contents), contents.capacity(), 0);
            file.sync();
        }
        return Manifest.Table.of(contents);
    }

    @Override
    public void close() {
        pipeline.close();
        scratch.close();
    }
}
