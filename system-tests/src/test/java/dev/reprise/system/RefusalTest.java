package dev.reprise.system;

import static dev.reprise.system.Job.NOWHERE;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.reprise.programs.DeviceWork;
import dev.reprise.programs.Unsaveable;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What cannot be restored exactly is refused by name, and the job carries on. */
class RefusalTest extends JobTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            socket         | Unsaveable.HELD -> ArrayList.elementData[0] -> Unsaveable$Reporter.socket is a java.net.Socket
            pipe           | is an open pipe, socket or block device
            native-memory  | called Unsafe.allocateMemory
            native-library | libown.so, whose state
            initialiser    | "main" is in a class initialiser, at dev.reprise.programs.Unsaveable$Simulation.<clinit>
            """)
    void stateThatCannotBeSavedIsNamed(String kind, String expected) throws Exception {
        String someLibrary = System.getProperty("java.home") + "/lib/libsyslookup.so";
        Run run = job.of(Unsaveable.class, kind, someLibrary).start("dir=ckpt,patience=1s", NOWHERE);

        job.checkpoint(run.awaitOut("ready")).exits(1).said("checkpoint failed: ", expected);

        Files.createFile(job.directory.resolve("go"));
        assertTrue(run.exits(0).said(expected).out().startsWith("ready\nunharmed\n"));
        assertEquals(List.of(), job.snapshots());
    }

    @Test
    void cudaStateThatIsNotSavedIsNamed() throws Exception {
        Run run = job.of(DeviceWork.class, "1", "malloc").onEmulator().start(1).awaitLine(1);

        job.checkpoint(run).exits(1).said("calls malloc");
    }

    @Test
    void termTakesItsNormalCourseIfTheCheckpointFails() throws Exception {
        Run run = job.of(Unsaveable.class, "socket-and-hook").start(NOWHERE).awaitOut("ready");

        assertEquals(
                "ready\nhook\n",
                run.signal("TERM").exits(143).said("checkpoint failed").out());
    }
}
