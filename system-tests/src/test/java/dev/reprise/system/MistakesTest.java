package dev.reprise.system;

import static dev.reprise.system.Job.NOWHERE;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.reprise.programs.Counting;
import dev.reprise.programs.DeviceWork;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;

/** A user's slip gets a message that names it, and loses nothing. */
class MistakesTest extends JobTest {
    @Test
    void aMistypedOptionStopsTheJobBeforeItStarts() throws Exception {
        Run run = job.of(Counting.class).start("dir=ckpt,intreval=10m", NOWHERE);

        assertEquals(
                "", run.exits(2).said("no option \"intreval\"", "interval=10m").out());
    }

    @Test
    void aWrongPathIsNamed() throws Exception {
        job.restore(NOWHERE).exits(1).said(job.store + " does not exist");
        Files.createDirectory(job.store);
        job.restore(NOWHERE).exits(1).said("no snapshot in " + job.store);
    }

    @Test
    void aWrongCommandGetsTheUsage() throws Exception {
        job.command(NOWHERE, "resume", "ckpt").exits(2).said("no command \"resume\"", "restore PATH");
        job.command(NOWHERE, "checkpoint", "job").exits(2).said("not a process id");
    }

    @Test
    void checkpointNamesAProcessThatIsNoJob() throws Exception {
        job.command(NOWHERE, "checkpoint", "99999999").exits(1).said("no process 99999999");
    }

    @Test
    void tooLittleGpuMemoryIsRefusedWithFiguresAndTheSnapshotStaysUsable() throws Exception {
        String expected = job.of(DeviceWork.class, "200").onEmulator().uninterruptedOutput();
        String before = job.suspendAt(3);

        job.environment.put("REPRISE_EMULATOR_MEMORY_MIB", "100");
        assertEquals(
                "",
                job.restore(NOWHERE)
                        .exits(1)
                        .said("Cannot restore", "200", "free")
                        .out());

        job.environment.remove("REPRISE_EMULATOR_MEMORY_MIB");
        assertEquals(expected, before + job.restore(NOWHERE).exits(0).out());
    }
}
