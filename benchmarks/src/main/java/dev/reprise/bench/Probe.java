package dev.reprise.bench;

import java.io.IOException;
import java.nio.file.Path;

/** One line of the Java benchmark. */
interface Probe {
    /** Takes one more sample of each of its figures, with an empty directory for snapshots. */
    void run(Path snapshots) throws IOException;

    String report();
}
