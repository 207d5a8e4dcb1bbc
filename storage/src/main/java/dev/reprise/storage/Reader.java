package dev.reprise.storage;

import dev.reprise.seam.Region;
import dev.reprise.seam.RegionSource;
import dev.reprise.seam.RepriseException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Reads a snapshot's regions. A read that meets damage throws {@link DamagedSnapshotException}, and may have filled
 * part of its regions, with verified bytes only.
 */
public final class Reader implements RegionSource, AutoCloseable {
    private final Path snapshot;
    private final Map<String, StoredRegion> regions;
    private final List<DataFile> files = new ArrayList<>();
    private final AtomicLong bytesRead = new AtomicLong();
    private final Pipeline<ChunkReader> pipeline;

    Reader(Path snapshot, List<Manifest.Data> data, Map<String, StoredRegion> regions) throws IOException {
        this.snapshot = snapshot;
        this.regions = regions;
        Medium medium = Medium.of(snapshot);
        int chunkBytes = largestChunk(regions);
        pipeline = new Pipeline<>(medium.workers, new Pipeline.LaneFactory<>() {
            @Override
            public ChunkReader open(int index) {
                return new ChunkReader(files, chunkBytes, bytesRead);
            }
        });
        try {
            for (Manifest.Data file : data) {
                DataFile opened = DataFile.open(snapshot.resolve(file.name()), medium == Medium.DISK);
                files.add(opened);
                if (medium == Medium.MEMORY) {
                    opened.map();
                }
            }
        } catch (IOException e) {
            close();
            throw e;
        }
    }

    private static int largestChunk(Map<String, StoredRegion> regions) {
        int largest = 0;
        for (StoredRegion region : regions.values()) {
            largest = Math.max(largest, region.length(0));
        }
        return largest;
    }

    @Override
    public boolean has(String name) {
        return regions.containsKey(name);
    }

    @Override
    public long size(String name) {
        return stored(name).size;
    }

    @Override
    public void read(List<? extends Region> wanted) {
        Transfer transfer = new Transfer();
        for (Region region : wanted) {
            StoredRegion stored = stored(region.name());
            if (stored.size != region.size()) {
                throw new RepriseException("The region \"" + region.name() + "\" of " + snapshot + " has " + stored.size
                        + " bytes, not " + region.size() + ".");
            }
            transfer.add(region, stored);
        }
        try {
            pipeline.run(transfer);
        } catch (IOException e) {
            throw Failures.cannot("read", snapshot, e);
        }
    }

    private StoredRegion stored(String name) {
        StoredRegion region = regions.get(name);
        if (region == null) {
            throw new RepriseException("The snapshot " + snapshot + " has no region \"" + name + "\".");
        }
        return region;
    }

    /** The region bytes delivered so far; reading each region once brings it to {@link Snapshot#bytes()}. */
    public long bytesRead() {
        return bytesRead.get();
    }

    /** Ends reads in progress, which throw, and releases the threads, buffers and files. */
    @Override
    public synchronized void close() {
        pipeline.close();
        for (DataFile file : files) {
            file.close();
        }
        files.clear();
    }
}
