package dev.reprise.system;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a job of its own. */
abstract class JobTest {
    Job job;

    @BeforeEach
    void makeJob(@TempDir Path scratch) throws IOException {
        job = new Job(scratch);
    }

    @AfterEach
    void endJob() {
        job.close();
    }
}
