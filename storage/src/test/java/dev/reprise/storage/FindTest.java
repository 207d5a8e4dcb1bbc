package dev.reprise.storage;

import static dev.reprise.storage.Samples.assertMentions;
import static dev.reprise.storage.Samples.checkpoint;
import static dev.reprise.storage.Samples.snapshot;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.reprise.seam.RepriseException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FindTest {
    @TempDir
    Path directory;

    @Test
    void aStoreGivesItsLatestJobsSnapshotsNewestFirst() {
        snapshot(directory, Map.of());
        try (Store store = Store.create(directory, 2)) {
            Path first = checkpoint(store);
            Path second = checkpoint(store);

            assertEquals(List.of(second, first), Snapshot.find(directory));
        }
    }

    @Test
    void aSnapshotGivesItselfEvenIfRenamedOrEmptied() throws IOException {
        Path path = snapshot(directory, Map.of()).path();
        Path renamed = Files.move(path, directory.resolve("best"));
        Files.createDirectory(path);

        assertEquals(List.of(renamed), Snapshot.find(renamed));
        assertEquals(List.of(path), Snapshot.find(path));
    }

    @Test
    void aWrongPathIsExplained() throws IOException {
        Path file = Files.createFile(directory.resolve("manifest.json"));
        Path missing = directory.resolve("typo");

        assertMentions(assertThrows(RepriseException.class, () -> Snapshot.find(missing)), missing, "does not exist");
        assertMentions(assertThrows(RepriseException.class, () -> Snapshot.find(file)), file, "not a directory");
        assertMentions(assertThrows(RepriseException.class, () -> Snapshot.find(directory)), "no snapshot");
        assertMentions(assertThrows(RepriseException.class, () -> Store.create(file, 1)), file, "not a directory");
    }
}
