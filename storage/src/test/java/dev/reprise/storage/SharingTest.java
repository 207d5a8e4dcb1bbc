package dev.reprise.storage;

import static dev.reprise.seam.Scannable.CHUNK_BYTES;
import static dev.reprise.storage.Samples.MIB;
import static dev.reprise.storage.Samples.assertHolds;
import static dev.reprise.storage.Samples.assertMentions;
import static dev.reprise.storage.Samples.entries;
import static dev.reprise.storage.Samples.random;
import static dev.reprise.storage.Samples.regions;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.reprise.seam.RepriseException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SharingTest {
    @TempDir(factory = RoundTripTest.InSharedMemory.class)
    Path directory;

    private final byte[] array = random(20 * MIB + 3, 1);
    private final Map<String, byte[]> contents = Map.of("array", array);
    private long written;

    private Snapshot checkpoint(Store store, Map<String, byte[]> state) {
        Snapshot snapshot;
        try (Draft draft = store.begin()) {
            draft.prepare(List.of(), () -> false);
            draft.write(regions(state));
            snapshot = draft.commit(Map.of());
            written = draft.writtenBytes();
        }
        store.prune();
        return snapshot;
    }

    @Test
    void onlyChangedChunksAreWrittenAndEachSnapshotOutlivesTheOthers() {
        try (Store store = Store.create(directory, 1)) {
            Snapshot first = checkpoint(store, contents);
            array[5 * MIB]++;
            array[array.length - 1]++;
            Snapshot second = checkpoint(store, contents);

            assertEquals(1, written / CHUNK_BYTES);
            assertFalse(Files.exists(first.path()));
            assertHolds(contents, second.path());
        }
    }

    @Test
    void whatChangesAfterThePauseIsNotInTheSnapshot() {
        byte[] atPause = array.clone();
        try (Store store = Store.create(directory, 1);
                Draft draft = store.begin()) {
            draft.prepare(List.of(), () -> false);
            draft.write(regions(contents));
            assertEquals(0, draft.writtenBytes());
            Arrays.fill(array, (byte) 1);
            assertHolds(Map.of("array", atPause), draft.commit(Map.of()).path());
        }
    }

    @Test
    void theMemoryReservedAfterOneCheckpointServesOtherSizesInTheNext() {
        try (Store store = Store.create(directory, 1)) {
            checkpoint(store, Map.of("array", array, "again", array));
            Map<String, byte[]> other =
                    Map.of("a", random(3 * MIB + 1, 2), "b", array, "c", random(33 * MIB, 3), "d", random(9, 4));
            assertHolds(other, checkpoint(store, other).path());
        }
    }

    @Test
    void whatTheHostHasNoRoomForIsWrittenInThePause() throws IOException {
        byte[] atPause = array.clone();
        Scratch scratch = new Scratch();
        DataFiles files = new DataFiles(directory);
        try (Contents draft = new Contents(directory, scratch, files, Sharing.with(null, files, scratch));
                Freezer freezer = new Freezer(draft)) {
            freezer.defer(3 * MIB + 5, 0);
            freezer.take(regions(contents));
            draft.flush();
            assertEquals(17, draft.files.ownBytes() / MIB);

            Arrays.fill(array, (byte) 1);
            freezer.finish();
            draft.flush();
            Manifest.Head head = new Manifest.Head("", List.of(1L), 0, Map.of());
            draft.seal(head, files.usedBytes(draft.regions().values()), false);
        }
        assertHolds(Map.of("array", atPause), directory);
    }

    @Test
    void chunksAreFoundUnderAnotherNameAndAfterARestore() {
        Snapshot first = Samples.snapshot(directory, contents);
        try (Store store = Store.resume(Snapshot.open(first.path()), directory, 2)) {
            Map<String, byte[]> moved = Map.of("other", Arrays.copyOfRange(array, CHUNK_BYTES, array.length));
            assertHolds(moved, checkpoint(store, moved).path());
            assertEquals(0, written);
        }
    }

    @Test
    void smallSnapshotsShareNothing() {
        Map<String, byte[]> small = Map.of("array", random(4 * MIB, 1));
        try (Store store = Store.create(directory, 2)) {
            checkpoint(store, small);
            checkpoint(store, small);
            assertEquals(4 * MIB, written);
        }
    }

    @Test
    void aSnapshotThatWasChangedOrDeletedIsNotBuiltOn() throws IOException {
        try (Store store = Store.create(directory, 1)) {
            Path data = checkpoint(store, contents).path().resolve("data-0");
            try (RandomAccessFile file = new RandomAccessFile(data.toFile(), "rw")) {
                file.writeLong(42);
            }
            // The clock of file times is coarse.
            Files.setLastModifiedTime(data, FileTime.fromMillis(0));
            Snapshot second = checkpoint(store, contents);
            assertHolds(contents, second.path());

            Directories.erase(second.path());
            assertHolds(contents, checkpoint(store, contents).path());
        }
    }

    @Test
    void filesThatOthersHaveBeenAllowedToWriteAreNotShared() throws IOException {
        try (Store store = Store.create(directory, 1)) {
            Files.setAttribute(checkpoint(store, contents).path().resolve("data-0"), "unix:mode", 0620);
            assertHolds(contents, checkpoint(store, contents).path());
        }
    }

    @Test
    void anExportFollowsAJobThatPrunesItsSource() {
        try (Store store = Store.create(directory.resolve("store"), 1)) {
            Snapshot first = checkpoint(store, contents);
            CompletableFuture<Snapshot> exported = CompletableFuture.supplyAsync(
                    () -> Export.newest(directory.resolve("store"), directory.resolve("copy")));
            while (!exported.isDone()) {
                checkpoint(store, contents);
            }
            assertHolds(contents, exported.join().path());
            checkpoint(store, contents);
            assertMentions(
                    assertThrows(RepriseException.class, () -> Export.newest(first.path(), directory.resolve("b"))),
                    first.path());
        }
    }

    @Test
    void overManySnapshotsTheStoreStaysBoundedAndEachIsExact() throws IOException {
        Random random = new Random(1);
        long allWritten = 0;
        try (Store store = Store.create(directory, 1)) {
            checkpoint(store, contents);
            for (int round = 0; round < 60; round++) {
                for (int i = 0; i < 4; i++) {
                    array[random.nextInt(array.length)]++;
                }
                Snapshot snapshot = checkpoint(store, contents);
                allWritten += written;
                assertTrue(snapshot.storedBytes() < 2L * array.length + MIB);
                if (round % 6 == 5) {
                    assertHolds(contents, snapshot.path());
                }
            }
        }
        assertEquals(2, entries(directory).size());
        assertTrue(allWritten < 2 * 60 * 4L * CHUNK_BYTES, "compaction wrote too much: " + allWritten);
    }

    @Test
    void manySmallFilesAreJoined() {
        List<Manifest.Data> files = IntStream.range(0, 600)
                .mapToObj(number -> new Manifest.Data(number, 1000 + number, 0))
                .toList();
        long[] used = files.stream().mapToLong(Manifest.Data::bytes).toArray();

        assertEquals(Set.copyOf(files.subList(0, 89)), Compaction.choose(files, used, 0));
    }

    @Test
    void anExportSharesNoFileAndHoldsNoUnusedBytes() throws IOException {
        Snapshot second;
        try (Store store = Store.create(directory.resolve("store"), 2)) {
            checkpoint(store, contents);
            System.arraycopy(random(5 * MIB, 2), 0, array, 0, 5 * MIB);
            second = checkpoint(store, contents);
        }
        Path target = directory.resolve("new parent/copy");
        Snapshot copy = Snapshot.open(second.path()).export(target);

        assertHolds(contents, target);
        assertEquals(second.created(), copy.created());
        assertTrue(second.storedBytes() > 24 * MIB && copy.storedBytes() < 21 * MIB);
        for (Path file : entries(target)) {
            assertEquals(1, Files.getAttribute(file, "unix:nlink"));
        }
        assertMentions(assertThrows(RepriseException.class, () -> second.export(target)), target, "exists");
        assertMentions(
                assertThrows(
                        RepriseException.class,
                        () -> second.export(second.path().resolve("in"))),
                "inside a snapshot");
    }

    @Test
    void aDamagedSnapshotIsNotExported() throws IOException {
        Snapshot snapshot = Samples.snapshot(directory.resolve("store"), contents);
        try (RandomAccessFile file =
                new RandomAccessFile(snapshot.path().resolve("data-0").toFile(), "rw")) {
            file.writeLong(42);
        }

        assertThrows(DamagedSnapshotException.class, () -> snapshot.export(directory.resolve("copy")));
        assertEquals(List.of("store"), Directories.list(directory));
    }
}
