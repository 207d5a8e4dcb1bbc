package dev.reprise.system;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.reprise.programs.Counting;
import dev.reprise.programs.Greedy;
import dev.reprise.programs.Patching;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Checkpoints that are stored while the job runs, and that share what has not changed. */
class BackgroundTest extends JobTest {
    @Test
    void borrowedMemoryAndWorkInTheBackgroundDisturbNoCall() throws Exception {
        job.environment.put("REPRISE_EMULATOR_MEMORY_MIB", "96");
        Run run = job.of(Greedy.class).onEmulator().start("dir=ckpt,interval=1ms", Job.NOWHERE);
        run.awaitErr("checkpoint 12:");
        assertFalse(run.suspend().err().contains("failed"), run.err());

        Files.createFile(job.directory.resolve("go"));
        assertEquals("exact\n", job.restore(Job.NOWHERE).exits(0).out());
    }

    @Test
    void laterSnapshotsWriteLittleAlsoAfterARestoreAndAnExportStandsAlone() throws Exception {
        String expected = job.of(Patching.class).onEmulator().uninterruptedOutput();
        Run first = job.start(1).awaitLine(1);
        job.checkpoint(first).exits(0);
        assertEquals(
                48,
                Stream.of(job.snapshots().get(0).toFile().listFiles())
                                .mapToLong(File::length)
                                .sum()
                        >> 20);
        String before = first.suspend().said(" KiB written").out();
        Run second = job.restore(3).awaitLine(3).suspend();
        assertTrue(second.err().matches("(?s).*\\(1\\.. MiB written\\).*"), second.err());

        Path copy = job.directory.resolve("an export");
        job.command(Job.NOWHERE, "export", job.store.toString(), copy.toString())
                .exits(0);
        job.command(Job.NOWHERE, "export", job.store.toString(), copy.toString())
                .exits(1)
                .said("it exists");
        for (Path snapshot : job.snapshots()) {
            try (Stream<Path> files = Files.list(snapshot)) {
                for (Path file : files.toList()) {
                    Files.write(file, new byte[1]);
                }
            }
        }
        Run last = job.command(Job.NOWHERE, "restore", copy.toString()).exits(0);
        assertEquals(expected, before + second.out() + last.out());
    }

    @Test
    void anAutomaticIntervalTakesCheckpointsUnasked() throws Exception {
        job.of(Counting.class)
                .start("dir=ckpt,interval=auto,mtbf=1s", 1)
                .awaitErr("checkpoint 2:")
                .suspend();
    }
}
