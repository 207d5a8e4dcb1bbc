package dev.reprise.system;

import static dev.reprise.system.Job.NOWHERE;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.reprise.programs.GraphListing;
import dev.reprise.programs.Unfinishable;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the suite of CUDA programs cannot show of graphs, captures and callbacks. */
class GraphsTest extends JobTest {
    @ParameterizedTest
    @CsvSource({
        "capture, The stream capture that the thread \"main\" began is still open",
        "callback, 'A host callback, dev.reprise.programs.Unfinishable'",
        "value, cuStreamWaitValue"
    })
    void workThatDoesNotEndIsNamedAndUnharmed(String kind, String expected) throws Exception {
        Run run = job.of(Unfinishable.class, kind).onEmulator().start("dir=ckpt,patience=1s", NOWHERE);

        job.checkpoint(run.awaitOut("ready")).exits(1).said("checkpoint failed: ", expected);

        Files.createFile(job.directory.resolve("go"));
        assertEquals("ready\nvalue 1\n", run.exits(0).out());
    }

    /** On a GPU, JCuda alone cannot fill these lists reliably. */
    @Test
    void aGraphListsTheSameHandlesInTheSameOrder() throws Exception {
        job.of(GraphListing.class).onEmulator().assertSurvives(1, 2);
    }
}
