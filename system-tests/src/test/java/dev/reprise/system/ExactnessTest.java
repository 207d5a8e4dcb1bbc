package dev.reprise.system;

import static dev.reprise.system.Job.NOWHERE;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.reprise.programs.Calls;
import dev.reprise.programs.Computing;
import dev.reprise.programs.Crowded;
import dev.reprise.programs.DeviceWork;
import dev.reprise.programs.Graph;
import dev.reprise.programs.HotLoop;
import dev.reprise.programs.Observer;
import dev.reprise.programs.Sleeper;
import dev.reprise.programs.Stacks;
import java.nio.file.Files;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A restored run prints what an uninterrupted one does. */
class ExactnessTest extends JobTest {
    @Test
    void everyKindOfFrameComesBack() throws Exception {
        int lines = (int) job.of(Stacks.class, "an argument", "", "é")
                .uninterruptedOutput()
                .lines()
                .count();
        job.assertSurvives(IntStream.range(1, lines).toArray());
    }

    @Test
    void framesComeBackUnderConstructorsReflectionProxiesAndMethodHandles() throws Exception {
        String expected = job.of(Calls.class).uninterruptedOutput();
        StringBuilder output = new StringBuilder();
        for (int line = 1; line < expected.lines().count(); line++) {
            output.append(job.suspendAt(line));
            if (line % 3 == 1) {
                output.append(job.restore(line).awaitErr("restored").suspend().out());
            }
        }
        assertEquals(expected, output + job.restore(NOWHERE).exits(0).out());
    }

    @Test
    void codeThatOnlyComputesHasSafePoints() throws Exception {
        job.of(Computing.class).assertSurvives(1, 2, 3);
    }

    @Test
    void aRestoredStackCanBeSavedAgainBeforeItMoves() throws Exception {
        String expected = job.of(Stacks.class).uninterruptedOutput();
        StringBuilder output = new StringBuilder();
        for (int line : new int[] {2, 7, 10, 12, 17}) {
            output.append(job.suspendAt(line));
            output.append(job.restore(line).awaitErr("restored").suspend().out());
        }
        assertEquals(expected, output + job.restore(NOWHERE).exits(0).out());
    }

    @ParameterizedTest
    @ValueSource(strings = {"-XX:TieredStopAtLevel=1", "-XX:-TieredCompilation", "-XX:+TieredCompilation"})
    void compiledFramesComeBack(String compiler) throws Exception {
        job.of(HotLoop.class).withFlags(compiler, "-Xbatch").assertSurvives(2, 4);
    }

    @Test
    void theJitStillCompilesAMethodThatWasResumedInsideAMonitor() throws Exception {
        job.of(HotLoop.class).withFlags("-Xbatch", "-Xlog:monitormismatch,jit+compilation=debug:file=jit.log");
        job.suspendAt(1);
        job.restore(NOWHERE).exits(0);

        String log = Files.readString(job.directory.resolve("jit.log"));
        assertFalse(log.contains("Monitor mismatch"), log);
        assertTrue(log.lines().anyMatch(line -> line.matches(".* 4 +\\S+HotLoop::kick .*")), "C2 compiled kick");
    }

    @ParameterizedTest
    @ValueSource(strings = {"-XX:+UseG1GC", "-XX:+UseSerialGC", "-XX:+UseZGC"})
    void objectsKeepTheirContentsAndIdentities(String collector) throws Exception {
        job.of(Graph.class).withFlags(collector).assertSurvives(1, 2);
    }

    @Test
    void aHeapThatIsNearlyFullCanBeRestored() throws Exception {
        job.of(Crowded.class).withFlags("-Xmx72m", "-XX:+UseG1GC").assertSurvives(1);
    }

    @Test
    void aSleepIsWokenForACheckpointAndFinishedAfterTheRestore() throws Exception {
        Run first =
                job.of(Sleeper.class, "4").start(NOWHERE).awaitOut("\nsleep").suspend();

        assertEquals("sleep interrupted false, sleep interrupted false\n.", first.out());
        assertEquals("woke early: false\n", job.restore(NOWHERE).exits(0).out());
    }

    @Test
    void aProgramSeesNothingOfTheAgent() throws Exception {
        job.of(Observer.class).assertSurvives(1);
    }

    @Test
    void aProgramIsResumedInsideJCudaCallsWithItsAddressesAndHandles() throws Exception {
        job.of(DeviceWork.class, "3").onEmulator().assertSurvives(1, 2, 5, 8);
    }
}
