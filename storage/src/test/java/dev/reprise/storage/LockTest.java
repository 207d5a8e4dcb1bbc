package dev.reprise.storage;

import static dev.reprise.storage.Samples.MIB;
import static dev.reprise.storage.Samples.assertMentions;
import static dev.reprise.storage.Samples.checkpoint;
import static dev.reprise.storage.Samples.entries;
import static dev.reprise.storage.Samples.random;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.sun.jna.NativeLibrary;
import dev.reprise.seam.RepriseException;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LockTest {
    @TempDir
    Path directory;

    /** Commits a snapshot, leaves a draft half written, and then waits. With "exec", first replaces itself. */
    static final class OtherJob {
        private OtherJob() {}

        public static void main(String[] args) throws IOException {
            try (Store store = Store.create(Path.of(args[0]), 2)) {
                checkpoint(store);
                store.begin().write("half", random(3 * MIB, 1));
                if (args[1].equals("exec")) {
                    String[] command = command(Path.of(args[0]), "wait").toArray(String[]::new);
                    NativeLibrary.getProcess().getFunction("execv").invokeInt(new Object[] {command[0], command});
                    throw new IOException("execv failed");
                }
                System.out.println("holding");
                System.in.read();
            } catch (RepriseException e) {
                System.out.println(e.getMessage());
            }
        }
    }

    private static List<String> command(Path directory, String mode) {
        String java = System.getProperty("java.home") + "/bin/java";
        String classPath = System.getProperty("java.class.path");
        return List.of(java, "-cp", classPath, OtherJob.class.getName(), directory.toString(), mode);
    }

    private void withOtherJob(String mode, BiConsumer<Process, String> check) throws Exception {
        Process job = new ProcessBuilder(command(directory, mode)).start();
        try (BufferedReader out = job.inputReader()) {
            check.accept(job, out.readLine());
        } finally {
            job.destroyForcibly().waitFor();
        }
    }

    private void assertHeldBy(Process job, String output) {
        assertEquals("holding", output);
        assertMentions(
                assertThrows(RepriseException.class, () -> Store.create(directory, 2)),
                "in use",
                "process " + job.pid() + " on ");
    }

    @Test
    void aKilledJobLeavesNoLockAndItsHalfWrittenSnapshotIsSweptUp() throws Exception {
        withOtherJob("wait", this::assertHeldBy);
        List<Path> found = Snapshot.find(directory);
        assertEquals(3, entries(directory).size());

        try (Store store = Store.resume(Snapshot.open(found.get(0)), directory, 2)) {
            store.prune();
        }

        assertEquals(List.of(directory.resolve("lock"), found.get(0)), entries(directory));
    }

    @Test
    void aProcessThatReplacesItselfGetsTheLockAgain() throws Exception {
        withOtherJob("exec", this::assertHeldBy);
    }

    @Test
    void aRefusalInTheHoldersOwnProcessDoesNotDropTheLock() throws Exception {
        String holder = "process " + ProcessHandle.current().pid();
        try (Store store = Store.create(directory, 2)) {
            assertMentions(assertThrows(RepriseException.class, () -> Store.create(directory, 2)), holder);

            withOtherJob("wait", (job, output) -> assertTrue(output.contains(holder), output));
        }
        withOtherJob("wait", this::assertHeldBy);
    }

    @Test
    void aDirectoryDeletedUnderTheJobIsMadeAndLockedAgain() throws IOException {
        Path store = directory.resolve("ckpt");
        try (Store job = Store.create(store, 2)) {
            Files.delete(store.resolve("lock"));
            Files.delete(store);

            assertEquals(List.of(checkpoint(job)), Snapshot.find(store));
            assertThrows(RepriseException.class, () -> Store.create(store, 2));
        }
    }
}
