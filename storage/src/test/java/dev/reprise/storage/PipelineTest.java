package dev.reprise.storage;

import static dev.reprise.storage.Samples.MIB;
import static dev.reprise.storage.Samples.assertHolds;
import static dev.reprise.storage.Samples.entries;
import static dev.reprise.storage.Samples.random;
import static dev.reprise.storage.Samples.snapshot;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.reprise.seam.Region;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PipelineTest {
    @TempDir
    Path directory;

    @Test
    void aSmallWriteDoesNotWaitForALargeOne() {
        CompletableFuture<Void> started = new CompletableFuture<>();
        CompletableFuture<Void> release = new CompletableFuture<>();
        Region large = new WatchedRegion("large", 200 * MIB, () -> {
            started.complete(null);
            release.join();
        });
        try (Store store = Store.create(directory, 1);
                Draft draft = store.begin()) {
            CompletableFuture<Void> writing = CompletableFuture.runAsync(() -> draft.write(List.of(large)));
            started.join();

            draft.write("small", random(10, 1));

            assertFalse(writing.isDone());
            release.complete(null);
            writing.join();
            try (Reader reader = draft.commit(Map.of()).reader()) {
                assertArrayEquals(random(10, 1), reader.read("small"));
            }
        }
    }

    @Test
    void manyThreadsWriteAndReadAtOnce() {
        try (Store store = Store.create(directory, 1);
                Draft draft = store.begin()) {
            inThreads(40, i -> draft.write("r" + i, random(i * 30_011, i)));
            try (Reader reader = draft.commit(Map.of()).reader()) {
                inThreads(40, i -> assertArrayEquals(random(i * 30_011, i), reader.read("r" + i)));
            }
        }
    }

    private static void inThreads(int count, IntConsumer work) {
        IntStream.range(0, count)
                .mapToObj(i -> CompletableFuture.runAsync(() -> work.accept(i), task -> new Thread(task).start()))
                .toList()
                .forEach(CompletableFuture::join);
    }

    @Test
    void eachWorkerOpensARegionOnceAndMediumRegionsHaveOneWorker() {
        List<WatchedRegion> regions = new ArrayList<>();
        regions.add(new WatchedRegion("large", 64 * MIB, () -> {}));
        for (int i = 0; i < 6; i++) {
            regions.add(new WatchedRegion("medium " + i, 6 * MIB, () -> {}));
        }
        try (Store store = Store.create(directory, 1);
                Draft draft = store.begin()) {
            draft.write(regions);
        }

        for (WatchedRegion region : regions) {
            assertEquals(region.openedBy.size(), region.closedBy.size());
            assertEquals(Set.copyOf(region.openedBy), Set.copyOf(region.closedBy));
        }
        regions.subList(1, 7).forEach(region -> assertEquals(1, region.openedBy.size()));
        assertTrue(regions.get(0).openedBy.size() <= Medium.of(directory).workers);
    }

    @Test
    void workersAreDaemonsInTheCallersGroupAndNothingOutlivesThem() throws IOException {
        ThreadGroup group = new ThreadGroup("agent");
        WatchedRegion region = new WatchedRegion("r", 20 * MIB, () -> {
            assertSame(group, Thread.currentThread().getThreadGroup());
            assertTrue(Thread.currentThread().isDaemon());
        });
        Runnable job = () -> {
            try (Store store = Store.create(directory, 1);
                    Draft draft = store.begin()) {
                draft.write(List.of(region));
                try (Reader reader = draft.commit(Map.of()).reader()) {
                    reader.read(List.of(region));
                }
            }
        };

        CompletableFuture.runAsync(job, task -> new Thread(group, task).start()).join();

        assertFalse(region.openedBy.isEmpty());
        assertTrue(region.openedBy.stream().noneMatch(Thread::isAlive));
        for (Path descriptor : entries(Path.of("/proc/self/fd"))) {
            assertFalse(descriptor.toFile().getCanonicalFile().toPath().startsWith(directory.toRealPath()));
        }
    }

    @Test
    void anInterruptedCallerStillGetsItsBytes() {
        Snapshot written = snapshot(directory, Map.of("a", random(10, 1)));
        Thread.currentThread().interrupt();

        assertHolds(Map.of("a", random(10, 1)), written.path());

        assertTrue(Thread.interrupted());
    }
}
