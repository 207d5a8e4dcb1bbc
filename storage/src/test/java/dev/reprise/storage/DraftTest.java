package dev.reprise.storage;

import static dev.reprise.storage.Samples.MIB;
import static dev.reprise.storage.Samples.assertMentions;
import static dev.reprise.storage.Samples.checkpoint;
import static dev.reprise.storage.Samples.entries;
import static dev.reprise.storage.Samples.random;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.reprise.seam.Region;
import dev.reprise.seam.RepriseException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DraftTest {
    @TempDir
    Path directory;

    private Store store;
    private Path earlier;

    @BeforeEach
    void commitOne() {
        store = Store.create(directory, 2);
        earlier = checkpoint(store);
    }

    @AfterEach
    void onlyTheEarlierSnapshotIsLeft() throws IOException {
        assertEquals(List.of(directory.resolve("lock"), earlier), entries(directory));
        assertEquals(100, Snapshot.open(earlier).bytes());
        store.close();
    }

    @Test
    void anUncommittedDraftIsNeverFound() {
        try (Draft draft = store.begin()) {
            draft.write("a", random(3 * MIB, 1));

            assertEquals(List.of(earlier), Snapshot.find(directory));
            assertThrows(IllegalStateException.class, store::prune);
        }
    }

    @Test
    void abortEndsAWriteInProgress() {
        try (Draft draft = store.begin()) {
            WatchedRegion huge = new WatchedRegion("huge", 1L << 40, draft::abort);

            assertMentions(assertThrows(RepriseException.class, () -> draft.write(List.of(huge))), "stopped");
            assertEquals(huge.openedBy.size(), huge.closedBy.size());
            assertThrows(RepriseException.class, () -> draft.commit(Map.of()));
        }
    }

    @Test
    void closeWaitsForAWriteInProgress() {
        CompletableFuture<Void> started = new CompletableFuture<>();
        WatchedRegion huge = new WatchedRegion("huge", 1L << 40, () -> started.complete(null));
        Draft draft = store.begin();
        CompletableFuture<Void> writing = CompletableFuture.runAsync(() -> draft.write(List.of(huge)));
        started.join();

        draft.close();

        assertEquals(huge.openedBy.size(), huge.closedBy.size());
        assertInstanceOf(
                RepriseException.class,
                assertThrows(CompletionException.class, writing::join).getCause());
    }

    @Test
    void aRegionsFailureReachesTheCallerAndPreventsTheCommit() {
        RuntimeException failure = new RuntimeException("device lost");
        Region failing = new WatchedRegion("failing", 64 * MIB, () -> {
            throw failure;
        });
        try (Draft draft = store.begin()) {
            assertSame(failure, assertThrows(RuntimeException.class, () -> draft.write(List.of(failing))));
            assertThrows(IllegalStateException.class, () -> draft.commit(Map.of()));
        }
    }

    @Test
    void aNameCannotBeUsedTwice() {
        try (Draft draft = store.begin()) {
            draft.write("a", new byte[1]);

            assertThrows(IllegalArgumentException.class, () -> draft.write("a", new byte[1]));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"data-0", "chunks", "manifest.json"})
    void aFullDiskIsExplainedWithFigures(String file) throws IOException {
        try (Draft draft = store.begin()) {
            Files.createSymbolicLink(entries(directory).get(2).resolve(file), Path.of("/dev/full"));

            RepriseException failure = assertThrows(RepriseException.class, () -> {
                draft.write("a", random(5 * MIB, 1));
                draft.commit(Map.of());
            });

            assertMentions(failure, directory, "the disk is full", "B free", "5.0 MiB", "keep=");
        }
    }
}
