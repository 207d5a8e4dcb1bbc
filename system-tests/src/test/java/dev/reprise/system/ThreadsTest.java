package dev.reprise.system;

import static dev.reprise.system.Job.NOWHERE;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.reprise.programs.DeviceThreads;
import dev.reprise.programs.InCollections;
import dev.reprise.programs.Tidying;
import dev.reprise.programs.Workers;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Threads come back as they were, and notice no checkpoint. */
class ThreadsTest extends JobTest {
    @Test
    void threadsInEveryStateComeBack() throws Exception {
        job.of(Workers.class).assertSurvives(1, 2);
    }

    @Test
    void theMainThreadMayHaveEnded() throws Exception {
        job.of(Workers.class, "main ends").assertSurvives(1, 2);
    }

    @Test
    void manyCheckpointsInARowWakeNoThread() throws Exception {
        String expected = job.of(Workers.class).uninterruptedOutput();

        Run run = job.start("dir=ckpt,interval=1ms", 1)
                .awaitLine(1)
                .awaitErr("checkpoint 30:")
                .suspend();

        assertEquals(expected, run.out() + job.restore(NOWHERE).exits(0).out());
    }

    @Test
    void framesThatWereRunningWhenTheirClassesWereRetransformedComeBack() throws Exception {
        String expected = job.of(InCollections.class).uninterruptedOutput();
        job.withFlags("-Xlog:redefine+class+load:stderr");
        StringBuilder output = new StringBuilder();
        for (int line : List.of(1, 5)) {
            Run run = (line == 1 ? job.start(line) : job.restore(line)).awaitLine(line);
            output.append(run.awaitErr("name=java.lang.Long,").suspend().out());
        }
        assertEquals(expected, output + job.restore(NOWHERE).exits(0).out());
    }

    @Test
    void eachThreadGetsItsCudaContextBack() throws Exception {
        job.of(DeviceThreads.class).onEmulator().assertSurvives(1, 2);
    }

    @Test
    void theClockDoesNotGoBackOnANodeThatBootedLater() throws Exception {
        List<String> longRunningNode =
                List.of("unshare", "--user", "--map-current-user", "--time", "--monotonic=99999999");
        assumeTrue(job.canWrap(longRunningNode), "needs time namespaces");
        String expected = job.of(Workers.class).uninterruptedOutput();
        job.wrapper.addAll(longRunningNode);
        String before = job.suspendAt(1);
        job.wrapper.clear();

        assertEquals(expected, before + job.restore(NOWHERE).exits(0).out());
    }

    @Test
    void cleanersAndFinalisersStandStillAndThenRunEachActionOnce() throws Exception {
        job.of(Tidying.class).onEmulator().assertSurvives(1);
    }
}
