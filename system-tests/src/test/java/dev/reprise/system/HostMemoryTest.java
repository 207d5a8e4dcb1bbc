package dev.reprise.system;

import static dev.reprise.system.Job.NOWHERE;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.reprise.programs.LateWrite;
import org.junit.jupiter.api.Test;

/** What the suite of CUDA programs cannot show of the memory that host and device share. */
class HostMemoryTest extends JobTest {
    @Test
    void aRegisteredBufferIsSavedAfterTheWorkThatWritesToIt() throws Exception {
        job.of(LateWrite.class).onEmulator().assertSurvives(1);
    }

    @Test
    void aRestoreThatCannotHaveAnAddressSaysSoAndLosesNothing() throws Exception {
        String expected = job.of(LateWrite.class, "pinned").onEmulator().uninterruptedOutput();
        String before = job.suspendAt(1);
        job.environment.put("_JAVA_OPTIONS", "-Xmx256m -XX:HeapBaseMinAddress=" + 0x5000_0000_0000L);
        job.restore(NOWHERE).exits(1).said("0x500000000000");
        job.environment.remove("_JAVA_OPTIONS");
        assertEquals(expected, before + job.restore(NOWHERE).exits(0).out());
    }
}
