package dev.reprise.system;

import static dev.reprise.system.Job.NOWHERE;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.reprise.programs.Notified;
import dev.reprise.programs.Reconnecting;
import dev.reprise.programs.Serving;
import java.io.File;
import java.nio.file.Files;
import java.util.List;
import org.crac.Core;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A program can take part in its checkpoints through org.crac. */
class CracTest extends JobTest {
    private static final String BEFORE = "before b\nbefore a\n";
    private static final String AFTER = "after a\nafter b\n";

    private Job of(Class<?> main, String kind, String trigger) throws Exception {
        String classPath = Job.locationOf(main) + File.pathSeparator + Job.locationOf(Core.class);
        return job.launchedBy("-cp", classPath, main.getName(), kind, trigger);
    }

    private Run asking(String kind) throws Exception {
        return of(Notified.class, kind, "asks").start(NOWHERE).exits(0);
    }

    private Run waiting(String kind, String options) throws Exception {
        return of(Notified.class, kind, "waits").start(options, NOWHERE).awaitOut("ready");
    }

    private String finish(Run run) throws Exception {
        Files.createFile(job.directory.resolve("go"));
        return run.exits(0).out();
    }

    @Test
    void checkpointRestoreReturnsInTheJobAndAgainInItsRestore() throws Exception {
        assertEquals(BEFORE + AFTER + "returned 42\n", asking("dropped").out());

        assertEquals(
                AFTER + "returned 42 restored\n", job.restore(NOWHERE).exits(0).out());
        assertEquals(1, job.snapshots().size());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            before-throws | not now,nor now
            recursive     | A CRaC callback cannot ask for a checkpoint.
            unsaveable    | checkpoint failed: Notified.HELD
            """)
    void aFailedCheckpointNotifiesEveryResourceAndThrowsTheCauses(String kind, String causes) throws Exception {
        String out = asking(kind).said("checkpoint failed").out();

        assertTrue(out.startsWith(BEFORE + AFTER + "CheckpointException\n  " + causes.replace(",", "\n  ")), out);
        assertEquals(List.of(), job.snapshots());
    }

    @Test
    void aFailureAfterTheCheckpointIsARestoreException() throws Exception {
        String expected = AFTER + "RestoreException\n  no server\n";

        assertEquals(BEFORE + expected, asking("after-throws").out());
        assertEquals(expected, job.restore(NOWHERE).exits(0).out());
    }

    @Test
    void callbacksSurroundCheckpointsFromOutsideAndMayHoldALockAcrossThem() throws Exception {
        Run first = waiting("gate", "dir=ckpt");
        job.checkpoint(first).exits(0);
        assertEquals("ready\n" + BEFORE + AFTER + BEFORE, first.suspend().out());

        Run second = job.restore(NOWHERE).awaitOut("after b");
        assertEquals(AFTER + BEFORE, second.suspend().out());

        Run third = job.restore(NOWHERE);
        assertEquals(AFTER, finish(third));
        assertFalse(third.err().contains("threw"), third.err());
    }

    @Test
    void threadsThatCallbacksMakeAreThePrograms() throws Exception {
        waiting("thread", "dir=ckpt,interval=200ms").awaitOut("group main, daemon false");
    }

    @Test
    void aThreadThatCallbacksEndAndStartAgainIsSavedAsItThenStands() throws Exception {
        Run run = of(Serving.class, "", "").start(NOWHERE).awaitOut("serving 1");
        job.checkpoint(run).exits(0);
        run.awaitOut("serving 2").suspend();

        assertEquals("serving 3\n", job.restore(NOWHERE).exits(0).out());
    }

    @Test
    void callsFromSeveralThreadsTakeTurnsAndEachCanBeResumed() throws Exception {
        String out = of(Notified.class, "plain", "all-ask")
                .start("dir=ckpt,keep=9", NOWHERE)
                .exits(0)
                .out();
        assertEquals((BEFORE + AFTER).repeat(3) + "all returned\n", out);
        assertEquals(3, job.snapshots().size());

        Run restored = job.command(NOWHERE, "restore", job.snapshots().get(1).toString());
        assertEquals(
                AFTER + BEFORE + AFTER + "all returned\n", restored.exits(0).out());
    }

    @Test
    void termNamesTheCallbackThatFailedAndTellsTheResourcesBeforeItExits() throws Exception {
        Run run = waiting("before-throws", "dir=ckpt").signal("TERM").exits(143);

        run.said("checkpoint failed: ", "Callbacks.beforeCheckpoint threw java.lang.IllegalStateException: not now");
        assertEquals("ready\n" + BEFORE + AFTER, run.out());
    }

    @Test
    void aCallbackThatHangsFailsTheCheckpointAndNotTheJob() throws Exception {
        Run run = waiting("hangs", "dir=ckpt,patience=1s");

        job.checkpoint(run).exits(1).said("Callbacks.beforeCheckpoint did not return within 1.0 s");

        assertEquals("ready\n" + BEFORE + AFTER, finish(run));
    }

    @Test
    void socketsThatACallbackClosesAreNoObstacle() throws Exception {
        Run run = of(Reconnecting.class, "", "").start(NOWHERE);
        run.awaitErr("This trial did not notify the program's CRaC resources").said("java.net.Socket that is open");

        assertEquals("first\nready\nSocket closed false true\nreturned 1\nsecond\n", finish(run));
        assertEquals(
                "Socket closed false true\nreturned 1 restored\nsecond\n",
                job.restore(NOWHERE).exits(0).out());
    }
}
