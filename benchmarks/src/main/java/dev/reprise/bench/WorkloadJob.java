package dev.reprise.bench;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** A run of the demos' {@code Workload}, and the things that are timed on it. All times are in milliseconds. */
final class WorkloadJob implements AutoCloseable {
    /** The steps before a signal that give the usual gap. */
    private static final int USUAL_STEPS = 8;

    record Checkpoint(double pause, double commit) {
        String describe(long bytesWritten) {
            return String.format(
                    Locale.ROOT,
                    "pause %.1f ms, commit %.0f ms, %s written",
                    pause,
                    commit,
                    Sizes.format(bytesWritten));
        }
    }

    private final Side side;
    private final Path snapshots;
    private final Path orders;
    private final Job job;

    /** Starts the program with so many bytes on the device, and these other system properties. */
    WorkloadJob(Demos demos, Side side, Path snapshots, long bytes, Map<String, ?> properties) throws IOException {
        this.side = side;
        this.snapshots = snapshots;
        orders = Files.createTempDirectory(demos.logs(), "orders");
        List<String> options = new ArrayList<>(side.jvmOptions(snapshots));
        options.addAll(Demos.flags(Map.of("orders", orders, "bytes", bytes)));
        options.addAll(Demos.flags(properties));
        job = demos.start(options, "Workload");
    }

    /** Waits for the first step, and then for so long. */
    void letRun(Duration time) {
        job.awaitStep(1);
        job.letRun(time);
    }

    void awaitTrial() {
        RepriseSide.awaitTrial(job);
    }

    void change() throws IOException {
        order("change");
    }

    /** The job carries on. The pause is by the program's own clock, which a busy host cannot delay as it can ours. */
    Checkpoint checkpoint() throws IOException {
        int first = job.lastStep() + 1;
        job.awaitStep(first + USUAL_STEPS);
        int before = job.lastStep();
        long commit = side.checkpoint(job, snapshots);
        // The next line may hold a time from before the pause.
        List<Line> steps = job.awaitSteps(first, job.lastStep() + 2).stream()
                .map(WorkloadJob::byOwnClock)
                .toList();
        new Snapshots(snapshots).awaitPruned(job);
        return new Checkpoint(Steps.pause(steps, steps.get(before - first).seenAt()) / 1e6, commit / 1e6);
    }

    /** Kills the job and restores its last checkpoint. Returns the time to the next step, if all memory is exact. */
    double restore() throws IOException {
        job.kill();
        Scratch.evict(snapshots);
        int next = job.lastStep() + 1;
        long start = System.nanoTime();
        side.restore(job, snapshots);
        long nanos = job.awaitStep(next).seenAt() - start;
        if (!order("check").equals("check: device exact, heap exact")) {
            throw job.failure("holds other data after its restore");
        }
        return nanos / 1e6;
    }

    @Override
    public void close() throws IOException {
        job.close();
    }

    private String order(String name) throws IOException {
        int old = job.messages();
        Files.write(orders.resolve(name), new byte[1], CREATE, APPEND);
        return job.awaitMessage("its " + name, old, line -> line.startsWith(name + ": "))
                .text();
    }

    private static Line byOwnClock(Line step) {
        String text = step.text();
        if (!text.matches("step \\d+ at -?\\d+")) {
            throw new BenchmarkException("The job printed something other than a step: " + text);
        }
        return new Line(text, Long.parseLong(text.substring(text.lastIndexOf(' ') + 1)));
    }
}
