package dev.reprise.bench;

import dev.reprise.bench.programs.Loading;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** What the agent adds to the time from a JVM's launch to its program's first line. */
final class StartProbe implements Probe {
    private final Programs programs;
    private final String[] jars;
    private final Samples alone = new Samples();
    private final Samples added = new Samples();
    private String classes = "";

    /** The program first loads all classes of these jars. */
    StartProbe(Programs programs, String... jars) {
        this.programs = programs;
        this.jars = jars;
    }

    @Override
    public void run(Path snapshots) throws IOException {
        double own = millis(List.of());
        alone.add(own);
        added.add(millis(programs.reprise().jvmOptions(snapshots)) - own);
    }

    @Override
    public String report() {
        return "to load " + classes + " classes and print a line: alone " + alone.format("%.0f", " ms")
                + "\nthe agent adds " + added.format("%.0f", " ms");
    }

    private double millis(List<String> jvmOptions) throws IOException {
        long start = System.nanoTime();
        try (Job job = programs.start(jvmOptions, Loading.class, jars)) {
            Line line = job.awaitStep(0);
            classes = line.text();
            job.awaitExit();
            return (line.seenAt() - start) / 1e6;
        }
    }
}
