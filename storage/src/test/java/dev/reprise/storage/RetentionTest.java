package dev.reprise.storage;

import static dev.reprise.storage.Samples.assertMentions;
import static dev.reprise.storage.Samples.checkpoint;
import static dev.reprise.storage.Samples.entries;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.reprise.seam.RepriseException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RetentionTest {
    @TempDir
    Path directory;

    /** Oldest first. */
    private static List<Path> checkpoints(Store store, int count) {
        try (store) {
            return Stream.generate(() -> checkpoint(store)).limit(count).toList();
        }
    }

    private Path resumeAndCheckpoint(Path from, int keep) {
        return checkpoints(Store.resume(Snapshot.open(from), directory, keep), 1)
                .get(0);
    }

    @Test
    void undoFilesGoWithTheirSnapshotsAndTheirNumbersAreNotUsedAgain() throws IOException {
        Store store = Store.create(directory, 2);
        Path undo = Files.createDirectory(store.undoDirectory());
        Path second = checkpoints(store, 2).get(1);
        for (String name : List.of("1.undo", "2.undo", "3.undo")) {
            Files.writeString(undo.resolve(name), "notes");
        }

        Path next = resumeAndCheckpoint(resumeAndCheckpoint(second, 2), 2);

        assertEquals(5, SnapshotName.parse(next.getFileName().toString()).number());
        assertEquals(List.of(undo.resolve("3.lost")), entries(undo));
    }

    @Test
    void undoFilesStayForSnapshotsElsewhereButNotBeyondAGibibyte() throws IOException {
        try (Store store = Store.create(directory, 1)) {
            Path undo = Files.createDirectory(store.undoDirectory());
            store.keepJournalFrom(2);
            for (int number = 1; number <= 4; number++) {
                Samples.checkpoint(store);
                Files.writeString(undo.resolve(number + ".undo"), "notes");
            }
            assertEquals(
                    Stream.of("1.lost", "2.undo", "3.undo", "4.undo")
                            .map(undo::resolve)
                            .toList(),
                    entries(undo));

            try (RandomAccessFile sparse =
                    new RandomAccessFile(undo.resolve("3.undo").toFile(), "rw")) {
                sparse.setLength(1L << 30);
            }
            store.prune();

            assertEquals(
                    Stream.of("2.lost", "3.undo", "4.undo").map(undo::resolve).toList(), entries(undo));
        }
    }

    @Test
    void theNewestAreKept() throws IOException {
        List<Path> all = checkpoints(Store.create(directory, 3), 5);

        assertEquals(List.of(directory.resolve("lock"), all.get(2), all.get(3), all.get(4)), entries(directory));
    }

    @Test
    void aResumedJobPrunesWhatItWroteBefore() {
        List<Path> before = checkpoints(Store.create(directory, 3), 3);

        Path next = resumeAndCheckpoint(before.get(2), 2);

        assertEquals(List.of(next, before.get(2)), Snapshot.find(directory));
    }

    @Test
    void aDamagedSnapshotDoesNotPushOutAGoodOneAndGoesInItsTurn() throws IOException {
        List<Path> before = checkpoints(Store.create(directory, 2), 2);
        Files.delete(before.get(1).resolve("manifest.json"));

        Path third = resumeAndCheckpoint(before.get(0), 2);
        assertEquals(List.of(third, before.get(1), before.get(0)), Snapshot.find(directory));

        Path fourth = resumeAndCheckpoint(third, 2);
        assertEquals(List.of(fourth, third), Snapshot.find(directory));
    }

    @Test
    void aJobResumedIntoAnotherDirectoryLeavesTheFirstAlone(@TempDir Path first) {
        Path from = checkpoints(Store.create(first, 1), 1).get(0);

        Path next = resumeAndCheckpoint(from, 1);

        assertEquals(List.of(from), Snapshot.find(first));
        assertEquals(List.of(next), Snapshot.find(directory));
    }

    @Test
    void otherJobsSnapshotsAndForeignFilesStay() throws IOException {
        Path otherJobs = checkpoints(Store.create(directory, 1), 1).get(0);
        Path notes = Files.createFile(directory.resolve("notes.partial"));
        Path lookalike = Files.createFile(
                Files.createDirectory(directory.resolve("snapshot-1")).resolve("chunks"));
        try (Store store = Store.create(directory, 1)) {
            Path old = checkpoint(store);
            Files.createFile(old.resolve("mine.txt"));
            checkpoint(store);
            checkpoint(store);

            Path remains = Path.of(old + ".partial");
            assertEquals(List.of(remains.resolve("mine.txt")), entries(remains));
        }

        assertEquals(100, Snapshot.open(otherJobs).bytes());
        assertTrue(Files.exists(notes) && Files.exists(lookalike));
    }

    @Test
    void keepingNothingIsRefused() {
        assertMentions(assertThrows(RepriseException.class, () -> Store.create(directory, 0)), "keep=0");
    }
}
