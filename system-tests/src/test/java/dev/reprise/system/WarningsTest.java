package dev.reprise.system;

import static dev.reprise.system.Job.NOWHERE;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.reprise.programs.Obstructed;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A user learns early, and all at once, what stands in the way of a checkpoint. */
class WarningsTest extends JobTest {
    private static final String[] BOTH = {"There are 2 obstacles", "Obstructed.socket is a java.net.Socket", "libown.so"
    };

    private void go() throws Exception {
        Files.createFile(job.directory.resolve("go"));
    }

    private static boolean hasThread(Run run, String name) {
        try (Stream<Path> threads = Files.list(Path.of("/proc/" + run.pid() + "/task"))) {
            for (Path thread : threads.toList()) {
                if (Files.readString(thread.resolve("comm")).strip().equals(name)) {
                    return true;
                }
            }
            return false;
        } catch (IOException aThreadEnded) {
            return true;
        }
    }

    @Test
    void theTrialAndARealCheckpointBothListEveryObstacle() throws Exception {
        Run run = job.of(Obstructed.class, "twice").start(NOWHERE);

        run.awaitErr("a checkpoint would fail now").said(BOTH);
        job.checkpoint(run).exits(1).said(BOTH);

        go();
        assertEquals("ready\n1 unharmed 1\n", run.exits(0).out());
        assertEquals(List.of(), job.snapshots());
    }

    @Test
    void theTrialOfASaveableJobSaysAndWritesNothing() throws Exception {
        Run run = job.of(Obstructed.class, "not").start(NOWHERE).awaitOut("ready");

        run.await("the trial's end", () -> !hasThread(run, "reprise-trial"));

        go();
        assertEquals("", run.exits(0).err());
        assertEquals(List.of(), job.snapshots());
    }

    @Test
    void aCheckpointThatWaitsLongSaysWhyAndThenCarriesOn() throws Exception {
        Run run = job.of(Obstructed.class, "initialiser").start(1).awaitOut("ready");

        run.signal("USR1").awaitErr("a checkpoint is waiting").said("Obstructed");

        go();
        assertEquals(2, run.awaitErr("committed in").err().lines().count(), run.err());
    }
}
