package dev.reprise.bench;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SnapshotsTest {
    @Test
    void aFileSharedWithTheSnapshotBeforeCountsOnce(@TempDir Path store) throws IOException {
        Snapshots snapshots = new Snapshots(store);
        Path first = Files.createDirectory(store.resolve("snapshot-000001-a"));
        Files.write(first.resolve("data-0"), new byte[1 << 20]);
        assertEquals(1 << 20, snapshots.bytesWritten());

        Path second = Files.createDirectory(store.resolve("snapshot-000002-a"));
        Files.createLink(second.resolve("data-7"), first.resolve("data-0"));
        Files.write(second.resolve("data-0"), new byte[100]);

        assertEquals(100, snapshots.bytesWritten());
        assertTrue(snapshots.bytesOnDisk() < 2 << 20);
    }
}
