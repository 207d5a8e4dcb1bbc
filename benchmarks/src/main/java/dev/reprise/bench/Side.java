package dev.reprise.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** A way to checkpoint a job into an empty directory, and to restore it from there. */
interface Side {
    Subject subject();

    List<String> jvmOptions(Path snapshots);

    /** Checkpoints the job, which carries on. Returns the nanoseconds until the snapshot was durable. */
    long checkpoint(Job job, Path snapshots) throws IOException;

    /** As {@link #checkpoint}, but returns when the job's process is gone. Its end is not part of the time. */
    long stop(Job job, Path snapshots) throws IOException;

    /** Sets a stopped job going again. */
    void restore(Job job, Path snapshots) throws IOException;
}
