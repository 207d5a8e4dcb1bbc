package dev.reprise.bench;

import static dev.reprise.bench.Arguments.option;
import static dev.reprise.bench.Rig.say;

import dev.reprise.bench.WorkloadJob.Checkpoint;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.apache.commons.cli.Options;

/** Measures checkpoints of a job that carries on: their pause, what they write, and the work that they cost. */
final class LiveBench {
    enum Measure {
        SMALL,
        OBJECTS,
        ARRAYS,
        INCREMENTAL,
        CROWDED,
        MOVING,
        THROUGHPUT
    }

    private static final Options OPTIONS = Rig.withJars(new Options()
            .addOption(option(
                    "measure", "LIST", "any of small,objects,arrays,incremental,crowded,moving,throughput (all)"))
            .addOption(option("size", "SIZE", "device memory that the job holds (16G)"))
            .addOption(option("runs", "N", "checkpoints of each job after its first (3)"))
            .addOption(option("objects", "N", "small Java objects, for objects (10000000)"))
            .addOption(option("arrays", "SIZE", "Java arrays, for arrays (4G)"))
            .addOption(option("series", "N", "snapshots after the first, for incremental (100)"))
            .addOption(option("crowded", "SIZE", "device memory, for crowded and moving (70G)"))
            .addOption(option("rewrite", "SIZE", "what each of their steps rewrites (103M)"))
            .addOption(option("sleep", "MS", "between two steps, for moving (10)"))
            .addOption(option("window", "MS", "how long each of the solver's rates is timed, for throughput (3000)"))
            .addOption(option(
                    "interval", "TIME", "for throughput, really wait for checkpoints at this interval, such as 1m"))
            .addOption(option("dir", "DIR", "where snapshots go (/dev/shm)")));

    private final Rig rig;
    private final Set<Measure> measures;
    private final Path directory;
    private final long bytes;
    private final int runs;
    private final int objects;
    private final long arrayBytes;
    private final int series;
    private final long crowdedBytes;
    private final long stepBytes;
    private final int sleep;
    private final Throughput throughput;

    LiveBench(Path root, String... args) throws IOException {
        Arguments line = new Arguments(OPTIONS, args);
        measures = line.chosen("measure", EnumSet.allOf(Measure.class));
        directory = line.directory("/dev/shm");
        bytes = line.bytes("size", "16G");
        runs = line.atLeast(0, "runs", 3);
        objects = line.atLeast(1, "objects", 10_000_000);
        arrayBytes = line.bytes("arrays", "4G");
        series = line.atLeast(1, "series", 100);
        crowdedBytes = line.bytes("crowded", "70G");
        stepBytes = line.bytes("rewrite", "103M");
        sleep = line.atLeast(1, "sleep", 10);
        rig = new Rig(line, root);
        Duration window = Duration.ofMillis(line.atLeast(1, "window", 3000));
        throughput = new Throughput(rig, bytes, window, runs + 1, line.text("interval", "off"));
    }

    static String help() {
        return Arguments.help("With 'live' first: measures checkpoints of a job that carries on.", OPTIONS);
    }

    void run() throws IOException {
        rig.begin();
        for (Measure measure : measures) {
            switch (measure) {
                case SMALL -> pauses("a small heap", Map.of());
                case OBJECTS -> pauses(objects + " objects", Map.of("objects", objects));
                case ARRAYS -> pauses(Sizes.format(arrayBytes) + " of arrays", Map.of("arrayBytes", arrayBytes));
                case INCREMENTAL -> attempt(bytes, "1% changed between snapshots", new Series(rig, bytes, series)::run);
                case CROWDED -> crowded("the same places", Map.of());
                case MOVING ->
                    crowded("new places, " + sleep + " ms apart", Map.of("moving", true, "stepMillis", sleep));
                case THROUGHPUT -> attempt(bytes, "the solver's throughput", throughput::run);
            }
        }
        rig.end();
    }

    private void pauses(String heap, Map<String, ?> properties) {
        attempt(
                bytes,
                "all changed between snapshots, with " + heap,
                snapshots -> checkpoints(snapshots, bytes, properties));
    }

    private void crowded(String places, Map<String, ?> more) {
        Map<String, Object> properties = new HashMap<>(more);
        properties.putAll(Map.of("stepBytes", stepBytes, "changeBytes", 0));
        attempt(
                crowdedBytes,
                "steps rewrite " + Sizes.format(stepBytes) + " in " + places,
                snapshots -> checkpoints(snapshots, crowdedBytes, properties));
    }

    private void attempt(long size, String what, Scratch.Task task) {
        rig.attempt(size, what, directory, task);
    }

    private void checkpoints(Path snapshots, long size, Map<String, ?> properties) throws IOException {
        Snapshots store = new Snapshots(snapshots);
        Samples pause = new Samples();
        Samples commit = new Samples();
        try (WorkloadJob job = new WorkloadJob(rig.demos, rig.reprise, snapshots, size, properties)) {
            job.awaitTrial();
            say("first: %s", job.checkpoint().describe(store.bytesWritten()));
            for (int run = 0; run < runs; run++) {
                job.change();
                Checkpoint later = job.checkpoint();
                pause.add(later.pause());
                commit.add(later.commit());
                say("later: %s", later.describe(store.bytesWritten()));
            }
            if (runs > 0) {
                say("later, medians: pause %s, commit %s", pause.format("%.1f", " ms"), commit.format("%.0f", " ms"));
            }
            say("restore of the last: %.0f ms to the first step, exact", job.restore());
        }
    }
}
