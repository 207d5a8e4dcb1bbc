package dev.reprise.storage;

import dev.reprise.seam.Region;
import dev.reprise.seam.RegionSource;
import dev.reprise.seam.RepriseException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Reads a snapshot's regions. A read that meets damage throws {@link DamagedSnapshotException}, and may have filled
 * part of its regions, with verified bytes only.
 */
public final class Reader implements RegionSource, AutoCloseable {
    private final Path snapshot;
    private final Map<String, StoredRegion> regions;
    private final Scratch scratch = new Scratch();
    private final OpenFiles files;
    private final ReadAhead ahead = new ReadAhead();
    private final Medium medium;
    private final AtomicLong bytesRead = new AtomicLong();
    private final Pipeline<ChunkReader> pipeline;

    Reader(Snapshot from, @Nullable Supply supply) throws IOException {
        snapshot = from.path();
        try {
            regions = from.regions(scratch);
            // Only to verify them: any changed byte is damage.
            Key unused = from.readDigests(regions, scratch);
            files = new OpenFiles(snapshot, from.manifest().data(), supply);
        } catch (IOException | RuntimeException e) {
            scratch.close();
            throw e;
        }
        medium = Medium.of(snapshot);
        int batchBytes = largestBatch(regions.values(), medium);
        pipeline = new Pipeline<>(medium.workers, new Pipeline.LaneFactory<>() {
            @Override
            public ChunkReader open() {
                return new ChunkReader(files, batchBytes, bytesRead);
            }
        });
    }

    private static int largestBatch(Collection<StoredRegion> regions, Medium medium) {
        int largest = medium.batchBytes;
        for (StoredRegion region : regions) {
            largest = Math.max(largest, region.chunkBytes);
        }
        return largest;
    }

    /** Keeps a disk busy until the first large read, and returns then at the latest. */
    public void readAhead() {
        try {
            if (medium == Medium.DISK && !files.areArriving()) {
                ahead.run(openFiles(), pipeline);
            }
        } catch (IOException | RepriseException closedOrReportedByTheRead) {
            // Nothing depends on it.
        }
    }

    private synchronized Collection<DataFile> openFiles() {
        return files.all();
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
        List<Part> parts = new ArrayList<>();
        for (Region region : wanted) {
            StoredRegion stored = stored(region.name());
            if (stored.size != region.size()) {
                throw new RepriseException("The region \"" + region.name() + "\" of " + snapshot + " has " + stored.size
                        + " bytes, not " + region.size() + ".");
            }
            parts.add(Part.whole(region, stored));
        }
        Transfer transfer = new Transfer(parts, medium, Transfer.BYTES_PER_WORKER);
        if (transfer.usefulWorkers() > 1) {
            ahead.stop();
        }
        try {
            pipeline.run(transfer, medium.workers, 0);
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
        ahead.stop();
        pipeline.close();
        files.close();
        scratch.close();
    }
}
