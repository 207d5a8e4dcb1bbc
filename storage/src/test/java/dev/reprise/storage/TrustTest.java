package dev.reprise.storage;

import static dev.reprise.storage.Samples.assertHolds;
import static dev.reprise.storage.Samples.assertMentions;
import static dev.reprise.storage.Samples.entries;
import static dev.reprise.storage.Samples.random;
import static dev.reprise.storage.Samples.snapshot;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrowsExactly;

import dev.reprise.seam.RepriseException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TrustTest {
    @TempDir
    Path directory;

    private static int modeOf(Path path) throws IOException {
        return (Integer) Files.getAttribute(path, "unix:mode") & 07777;
    }

    @Test
    void everythingIsOwnerOnly() throws IOException {
        Path top = directory.resolve("runs");
        snapshot(top.resolve("ckpt"), Map.of("a", random(10, 1)));

        try (Stream<Path> tree = Files.walk(top)) {
            for (Path path : tree.toList()) {
                assertEquals(Files.isDirectory(path) ? 0700 : 0600, modeOf(path) & 0777, path.toString());
            }
        }
    }

    @Test
    void aSnapshotThatOthersCouldHaveWrittenIsRefusedAndNotCalledDamaged() throws IOException {
        Path path = snapshot(directory, Map.of("a", random(10, 1))).path();
        List<Path> parts = new ArrayList<>(List.of(directory, path));
        parts.addAll(entries(path));

        for (Path part : parts) {
            int original = modeOf(part);
            for (int write : new int[] {0020, 0002}) {
                Files.setAttribute(part, "unix:mode", original | write);
                assertMentions(
                        assertThrowsExactly(RepriseException.class, () -> Snapshot.open(path)),
                        part + ": other users can write",
                        "chmod");
            }
            Files.setAttribute(part, "unix:mode", original);
        }
    }

    @Test
    void anotherUsersSnapshotIsRefused() throws IOException {
        Path path = snapshot(directory, Map.of()).path();
        Trust someoneElse = new Trust((Integer) Files.getAttribute(path, "unix:uid") + 1);

        assertMentions(
                assertThrowsExactly(RepriseException.class, () -> Snapshot.open(path, someoneElse)), "another user");
    }

    @Test
    void aStickyStoreMayBeShared() throws IOException {
        Files.setAttribute(directory, "unix:mode", 01777);

        assertHolds(Map.of(), snapshot(directory, Map.of()).path());
        assertEquals(01777, modeOf(directory));
    }

    @Test
    void ourOwnOpenStoreIsClosedToOthersAtTheStart() throws IOException {
        Files.setAttribute(directory, "unix:mode", 0775);

        Store.create(directory, 1).close();

        assertEquals(0755, modeOf(directory));
    }
}
