package dev.reprise.storage;

import static dev.reprise.storage.Samples.MIB;
import static dev.reprise.storage.Samples.assertHolds;
import static dev.reprise.storage.Samples.entries;
import static dev.reprise.storage.Samples.random;
import static dev.reprise.storage.Samples.sparse;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The fixture was written by the first release. It must stay as it is, and must always open. */
class FormatTest {
    @Test
    void aVersion1SnapshotStillOpens(
            @TempDir Path copy, @TempDir(factory = RoundTripTest.InSharedMemory.class) Path other) throws IOException {
        // A checkout keeps neither owner nor mode.
        for (Path file : entries(Path.of("src/test/resources/version-1"))) {
            Files.setAttribute(Files.copy(file, copy.resolve(file.getFileName())), "unix:mode", 0600);
        }

        assertEquals(
                Map.of("command", List.of("java", "Mäin")), Snapshot.open(copy).notes());
        Map<String, byte[]> contents = Map.of(
                "raw",
                random(100, 1),
                "empty",
                new byte[0],
                "zeros",
                new byte[5000],
                "padded and compressed ü",
                sparse(2 * MIB + 300, 2));
        assertHolds(contents, copy);
        assertHolds(
                contents, Snapshot.open(copy).export(other.resolve("export")).path());
    }
}
