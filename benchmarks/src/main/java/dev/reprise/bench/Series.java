package dev.reprise.bench;

import static dev.reprise.bench.Rig.say;

import dev.reprise.bench.WorkloadJob.Checkpoint;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;

/** A first snapshot and {@code count} more, with a hundredth of the memory changed before each. */
record Series(Rig rig, long bytes, int count) {
    private static final int PROGRESS_EVERY = 20;

    void run(Path parent) throws IOException {
        // A job of its own, so that the series is not that of a restored process.
        rig.scratch.in(parent, snapshots -> {
            try (WorkloadJob job = start(snapshots)) {
                job.letRun(Duration.ZERO);
                job.checkpoint();
                say("restore of snapshot 1: %.0f ms to the first step, exact", job.restore());
            }
        });
        rig.scratch.in(parent, this::series);
    }

    private void series(Path snapshots) throws IOException {
        Snapshots store = new Snapshots(snapshots);
        Samples written = new Samples();
        Samples commit = new Samples();
        Samples pause = new Samples();
        Samples onDisk = new Samples();
        try (WorkloadJob job = start(snapshots)) {
            job.letRun(Duration.ZERO);
            say("snapshot 1: %s", job.checkpoint().describe(store.bytesWritten()));
            for (int number = 2; number <= count + 1; number++) {
                job.change();
                Checkpoint checkpoint = job.checkpoint();
                long newBytes = store.bytesWritten();
                long held = store.bytesOnDisk();
                written.add(100.0 * newBytes / bytes);
                commit.add(checkpoint.commit());
                pause.add(checkpoint.pause());
                onDisk.add((double) held / bytes);
                if (number == 2 || number % PROGRESS_EVERY == 0 || number == count + 1) {
                    say("snapshot %d: %s, store %s", number, checkpoint.describe(newBytes), Sizes.format(held));
                }
            }
            say("written: median %s, mean %.2f%%", written.format("%.2f", "%"), written.mean());
            say("commit: median %s, mean %.0f ms", commit.format("%.0f", " ms"), commit.mean());
            say("pause: median %s, mean %.1f ms", pause.format("%.1f", " ms"), pause.mean());
            say("store, against the job's memory: median %s", onDisk.format("%.2f", "x"));
            say("restore of snapshot %d: %.0f ms to the first step, exact", count + 1, job.restore());
        }
    }

    private WorkloadJob start(Path snapshots) throws IOException {
        return new WorkloadJob(rig.demos, rig.reprise, snapshots, bytes, Map.of("changeBytes", bytes / 100));
    }
}
