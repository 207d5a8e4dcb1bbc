package dev.reprise.system;

import static dev.reprise.system.Job.NOWHERE;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.reprise.programs.Counting;
import dev.reprise.programs.Greeting;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Signals, the interval, and the two commands. */
class ContractTest extends JobTest {
    private String expected;

    @BeforeEach
    void chooseProgram() throws Exception {
        expected = job.of(Counting.class).uninterruptedOutput();
    }

    @Test
    void usr1TakesACheckpointAndWritesOneLineAboutIt() throws Exception {
        Run run = job.start(2).awaitLine(2).signal("USR1").awaitErr("\n");

        String line = "reprise: checkpoint 1: paused \\d+ ms, [\\d.]+ \\w+, committed in \\d+ ms: (.*)\n";
        assertEquals(job.snapshots().get(0).toString(), run.err().replaceFirst(line, "$1"));
        run.close();
        assertEquals(expected, run.out() + job.restore(NOWHERE).exits(0).out());
    }

    @Test
    void theCheckpointCommandWorksOnARestoredJobAndWaitsForTheCommit() throws Exception {
        String before = job.suspendAt(1);
        Run restored = job.restore(3).awaitLine(3);

        String outcome = job.checkpoint(restored).exits(0).out();
        restored.close();

        assertTrue(outcome.endsWith(job.snapshots().get(1) + "\n"), outcome);
        assertEquals(
                expected,
                before + restored.out() + job.restore(NOWHERE).exits(0).out());
    }

    @Test
    void theIntervalTakesCheckpointsAndOnlyTheNewestAreKept() throws Exception {
        job.start("dir=ckpt,interval=50ms,keep=3", 1).awaitErr("checkpoint 5:").suspend();

        assertEquals(3, job.snapshots().size());
        job.restore(2).awaitErr("checkpoint 2:").suspend();
        assertEquals(3, job.snapshots().size(), "the options outlive a restore");
    }

    @Test
    void termIsNotLostAmongOtherRequests() throws Exception {
        Run run = job.start("dir=ckpt,interval=1ms", 2).awaitLine(2);

        run.signal("USR1").signal("USR1").suspend();

        assertEquals(expected, run.out() + job.restore(NOWHERE).exits(0).out());
    }

    @Test
    void aSnapshotCanBeNamedAndAStoreCanBeMoved() throws Exception {
        String before = job.suspendAt(1);
        job.suspendAt(4);
        Path older = job.snapshots().get(0).getFileName();
        Path moved = Files.move(job.store, job.directory.resolve("moved, $HOME 'é'"));

        Run restored = job.command(2, "restore", moved.resolve(older).toString());

        restored.awaitLine(2).suspend().said("ms: " + moved);
        assertEquals(
                expected,
                before
                        + restored.out()
                        + job.command(NOWHERE, "restore", moved.toString())
                                .exits(0)
                                .out());
        assertFalse(Files.exists(job.store));
    }

    @Test
    void restoreCanChangeTheOptions() throws Exception {
        job.suspendAt(1);
        Path other = job.directory.resolve("other");

        job.command(2, "restore", job.store.toString(), "--options", "interval=10ms, dir=" + other)
                .awaitErr("ms: " + other);
    }

    @Test
    void aSecondJobCannotUseTheDirectoryOfALiveOne() throws Exception {
        job.suspendAt(1);
        Run live = job.restore(2).awaitLine(2);

        assertEquals(
                "", job.start(NOWHERE).exits(1).said(Long.toString(live.pid())).out());
        assertEquals(
                "",
                job.restore(NOWHERE).exits(1).said(Long.toString(live.pid())).out());
    }

    @Test
    void theAgentMayComeFromTheEnvironmentWhichStaysOutOfTheSnapshot() throws Exception {
        job.environment.put("JAVA_TOOL_OPTIONS", "-Dtoken=secret -javaagent:" + Job.AGENT + "=dir=ckpt");
        String before = job.withoutAgent(2).awaitLine(2).suspend().out();

        assertFalse(Files.readString(job.snapshots().get(0).resolve("manifest.json"))
                .contains("secret"));
        assertEquals(
                expected,
                before + job.suspendAt(3) + job.restore(NOWHERE).exits(0).out());
    }

    @Test
    void lettersBeyondAsciiSurviveARestoreInAnotherLocale() throws Exception {
        Files.writeString(job.directory.resolve("args"), "-Dgreeting=é");
        String inUtf8 = job.of(Greeting.class).withFlags("@args").uninterruptedOutput();
        String before = job.suspendAt(1);

        job.environment.put("LC_ALL", "C");

        assertEquals("1 é\né\n", inUtf8);
        assertEquals(inUtf8, before + job.restore(NOWHERE).exits(0).out());
    }

    @Test
    void anArgumentFileNeedNotOutliveTheLaunch() throws Exception {
        String classes = '"' + Job.locationOf(Counting.class).toString() + '"';
        Path file =
                Files.write(job.directory.resolve("args"), List.of("-Xss2m", "-cp", classes, Counting.class.getName()));
        String before = job.launchedBy("@args").suspendAt(2);
        Files.delete(file);

        assertEquals(expected, before + job.restore(NOWHERE).exits(0).out());
    }
}
