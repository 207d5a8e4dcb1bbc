package dev.reprise.bench;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A shell script stands in for a job under the agent. */
class RepriseSideTest {
    private static final String COMMIT =
            "echo 'reprise: checkpoint 3: paused 512 ms, 16.0 GiB, committed in 530 ms: /a' >&2";

    private final RepriseSide side = new RepriseSide(Path.of("reprise.jar"));

    @TempDir
    Path directory;

    private Job job(String signal, String handler) throws IOException {
        String script = "trap \"$2\" $1; echo heading; while :; do sleep 0.01; done";
        Job job = new Job(directory, List.of("bash", "-c", script, "job", signal, handler));
        job.awaitStep(0);
        return job;
    }

    private String failureToStop(String handler) throws IOException {
        try (Job job = job("TERM", handler)) {
            return assertThrows(BenchmarkException.class, () -> side.stop(job, directory))
                    .getMessage();
        }
    }

    @Test
    void aCheckpointWaitsForTheCommitAndNotForOtherMessages() throws IOException {
        try (Job job = job("USR1", "echo WARNING >&2; sleep 0.1; echo step 1; " + COMMIT)) {
            side.checkpoint(job, directory);
            assertEquals(1, job.lastStep());
        }
    }

    @Test
    void aStopWaitsUntilTheProcessIsGone() throws IOException {
        try (Job job = job("TERM", COMMIT + "; sleep 0.1; echo step 1; exit 143")) {
            side.stop(job, directory);
            assertEquals(1, job.lastStep());
        }
    }

    @Test
    void aFailedCheckpointIsNeverTimedAsACommit() throws IOException {
        assertEquals(
                "The job was not checkpointed.\n  reprise: checkpoint failed: disk full",
                failureToStop("echo 'reprise: checkpoint failed: disk full' >&2; exit 143"));
    }

    @Test
    void aJobThatDiesIsReportedWithWhatItSaid() throws IOException {
        assertEquals("The job ended with status 7 before its commit.\n  ouch", failureToStop("echo ouch >&2; exit 7"));
    }
}
