package dev.reprise.system;

import static dev.reprise.system.Job.NOWHERE;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.reprise.programs.Counting;
import dev.reprise.programs.DeviceWork;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Whatever happens to a snapshot, the job resumes exactly from the one before. */
class DamageTest extends JobTest {
    @Test
    void aFlippedOrMissingByteInAnyFileFallsBackAndSaysSo() throws Exception {
        String expected = job.of(DeviceWork.class, "20").onEmulator().uninterruptedOutput();
        String before = job.suspendAt(1);
        job.suspendAt(5);
        List<Path> snapshots = job.snapshots();
        Random random = new Random(3);

        for (Path file : filesOf(snapshots.get(1))) {
            byte[] whole = Files.readAllBytes(file);
            byte[] flipped = whole.clone();
            flipped[random.nextInt(whole.length)] ^= (byte) (1 << random.nextInt(8));
            for (byte[] damaged : List.of(flipped, Arrays.copyOf(whole, whole.length - 1))) {
                Files.write(file, damaged);
                Run run = job.restore(NOWHERE).exits(0);
                run.said("damaged: " + file, "Falling back to the snapshot before it: " + snapshots.get(0));
                assertEquals(expected, before + run.out());
            }
            Files.write(file, whole);
        }
    }

    @Test
    void noProgramCodeRunsIfTheOnlySnapshotIsDamaged() throws Exception {
        job.of(Counting.class, "1").suspendAt(2);
        Path data = job.snapshots().get(0).resolve("data-0");
        byte[] bytes = Files.readAllBytes(data);
        bytes[bytes.length / 2]++;
        Files.write(data, bytes);

        assertEquals("", job.restore(NOWHERE).exits(1).said("damaged: " + data).out());
    }

    @Test
    void aKillDuringTheWriteLeavesThePreviousSnapshotUsable() throws Exception {
        String expected = job.of(Counting.class, "64").uninterruptedOutput();
        String before = job.suspendAt(2);

        // The kill races with the commit, so try until one has won.
        for (int tries = 0; tries < 20 && !isWriting(); tries++) {
            try (Run run = job.command(2, "restore", job.store.toString(), "--options", "interval=1ms")) {
                run.await("a partial snapshot", this::isWriting);
            }
        }

        assertTrue(isWriting());
        assertEquals(
                expected,
                before + job.suspendAt(3) + job.restore(NOWHERE).exits(0).out());
        assertEquals(2, job.snapshots().size(), "the leftover is gone");
    }

    @Test
    void aWriteThatFailsLeavesTheJobRunningAndThePreviousSnapshotUsable() throws Exception {
        String expected = job.of(Counting.class, "8").uninterruptedOutput();
        String before = job.suspendAt(2);
        List<Path> snapshots = job.snapshots();

        // A limit on the size of files is the nearest thing to a full disk that needs no privileges.
        job.wrapper.addAll(List.of("sh", "-c", "ulimit -f 2048 && exec \"$@\"", "sh"));
        try (Run run = job.restore(3).awaitLine(3)) {
            job.checkpoint(run).exits(1).said("Cannot write a snapshot to " + job.store);
            job.checkpoint(run).exits(1).said("Cannot write a snapshot to " + job.store);
        }
        job.wrapper.clear();

        assertEquals(snapshots, job.snapshots());
        assertEquals(expected, before + job.restore(NOWHERE).exits(0).out());
    }

    private boolean isWriting() throws IOException {
        return job.snapshots().stream().anyMatch(path -> path.toString().endsWith(".partial"));
    }

    private static List<Path> filesOf(Path snapshot) throws IOException {
        try (Stream<Path> files = Files.list(snapshot)) {
            return files.filter(file -> file.toFile().length() > 0).sorted().toList();
        }
    }
}
