package dev.reprise.levels.fetch;

import dev.reprise.levels.format.Catalogue;
import dev.reprise.seam.RepriseException;
import dev.reprise.seam.Units;
import dev.reprise.storage.Arrival;
import dev.reprise.storage.DamagedSnapshotException;
import dev.reprise.storage.Failures;
import dev.reprise.storage.Piece;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Brings an edition's files to this node, in the catalogue's order. A piece that a reader waits for goes first. */
final class Fetch implements AutoCloseable {
    /** Enough for S3, or for several partners at once. On few cores, more would starve the JIT. */
    private static final int LANES =
            Math.max(3, Math.min(24, 3 * Runtime.getRuntime().availableProcessors() / 2));

    final Arrival arrival;
    final Catalogue catalogue;
    private final Path target;
    private final Holdings holdings;
    private final Map<String, NavigableMap<Long, FutureTask<Void>>> tasks = new HashMap<>();
    private final Map<String, AtomicInteger> piecesLeft = new HashMap<>();
    private final ExecutorService lanes = Executors.newFixedThreadPool(LANES);
    private final ExecutorService syncing = Executors.newSingleThreadExecutor();

    /** The first, after which nothing more is fetched. */
    private final AtomicReference<@Nullable RuntimeException> failure = new AtomicReference<>();

    Fetch(Catalogue catalogue, Path target, Holdings holdings) throws IOException {
        this.catalogue = catalogue;
        this.target = target;
        this.holdings = holdings;
        arrival = new Arrival(target, catalogue.lengths());
        long free = arrival.directory().toFile().getUsableSpace();
        if (free < catalogue.bytes()) {
            close();
            throw new RepriseException("Cannot fetch " + target + ": it takes " + Units.bytes(catalogue.bytes())
                    + ", and that file system has " + Units.bytes(free)
                    + " free. Free some space, or restore to another directory with --job.");
        }
        List<FutureTask<Void>> inOrder = new ArrayList<>();
        for (Catalogue.Entry entry : catalogue.entries()) {
            AtomicInteger left = piecesLeft.computeIfAbsent(entry.file(), file -> new AtomicInteger());
            left.incrementAndGet();
            FutureTask<Void> task = new FutureTask<>(() -> fetch(entry, left), null);
            tasks.computeIfAbsent(entry.file(), file -> new TreeMap<>()).put(entry.offset(), task);
            inOrder.add(task);
        }
        inOrder.forEach(lanes::execute);
    }

    private void fetch(Catalogue.Entry entry, AtomicInteger leftInFile) {
        if (failure.get() != null) {
            return;
        }
        try {
            byte[] bytes = holdings.read(entry);
            if (bytes == null) {
                throw new DamagedSnapshotException(
                        target.resolve(entry.file()), "is intact on no level, in the piece at byte " + entry.offset());
            }
            arrival.write(entry.file(), entry.offset(), bytes);
            if (leftInFile.decrementAndGet() == 0) {
                syncing.execute(() -> sync(entry.file()));
            }
        } catch (IOException e) {
            failure.compareAndSet(null, Failures.cannot("fetch", target, e));
        } catch (RuntimeException e) {
            failure.compareAndSet(null, e);
        }
    }

    private void sync(String file) {
        try {
            arrival.sync(file);
        } catch (IOException e) {
            failure.compareAndSet(null, Failures.cannot("fetch", target, e));
        }
    }

    /** Returns once the catalogue's pieces in this part of the file are there. */
    void await(String file, long from, long to) {
        for (FutureTask<Void> task : tasks.getOrDefault(file, Collections.emptyNavigableMap())
                .subMap(from - from % Piece.BYTES, to)
                .values()) {
            // This does nothing if a lane has begun it.
            task.run();
            try {
                task.get();
            } catch (InterruptedException | ExecutionException e) {
                throw new IllegalStateException(e);
            }
        }
        RuntimeException first = failure.get();
        if (first != null) {
            throw first;
        }
    }

    void awaitFiles(Predicate<String> which) {
        tasks.keySet().stream().filter(which).forEach(file -> await(file, 0, Long.MAX_VALUE));
    }

    /** Waits for the rest, and gives the directory its name. */
    Path land() throws IOException {
        awaitFiles(file -> true);
        // An error in writing back is reported to one caller only, so the earlier ones must have ended.
        CompletableFuture.runAsync(() -> {}, syncing).join();
        awaitFiles(file -> true);
        return arrival.land();
    }

    /** Does not wait for the lanes, which may be waiting for a dead node. */
    @Override
    public void close() throws IOException {
        failure.compareAndSet(null, new IllegalStateException("The fetch has been given up"));
        lanes.shutdown();
        syncing.shutdown();
        arrival.close();
    }
}
