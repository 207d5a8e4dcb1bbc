package dev.reprise.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The CPU time of a program's step: alone, under the agent, and after a restore. */
final class SpeedProbe implements Probe {
    private static final Duration BEFORE_CHECKPOINT = Duration.ofMillis(200);
    private static final Duration WINDOW = Duration.ofMillis(400);
    private static final Duration IDLE_COMPILER = WINDOW.dividedBy(20);
    private static final int MOST_WINDOWS = 100;

    private final Programs programs;
    private final Class<?> main;
    private final String name;
    private final Samples alone = new Samples();
    private final Samples underAgent = new Samples();
    private final Samples restored = new Samples();
    private @Nullable String result;

    SpeedProbe(Programs programs, Class<?> main, String name) {
        this.programs = programs;
        this.main = main;
        this.name = name;
    }

    @Override
    public void run(Path snapshots) throws IOException {
        try (Job job = programs.start(List.of(), main, name)) {
            alone.add(millisPerStep(job, 0));
        }
        try (Job job = programs.start(programs.reprise().jvmOptions(snapshots), main, name)) {
            // Every long job has been stopped once, by the trial, and a stop makes the JIT compile its loops again.
            job.awaitStep(0);
            job.letRun(BEFORE_CHECKPOINT);
            programs.reprise().checkpoint(job, snapshots);
            underAgent.add(millisPerStep(job, 0));
            programs.reprise().stop(job, snapshots);
            int next = job.lastStep() + 1;
            programs.reprise().restore(job, snapshots);
            restored.add(millisPerStep(job, next));
        }
    }

    @Override
    public String report() {
        return "CPU time of a step: alone " + alone.format("%.3f", " ms") + "\nunder the agent " + against(underAgent)
                + "\nafter a restore " + against(restored);
    }

    private String against(Samples samples) {
        return samples.format("%.3f", " ms")
                + String.format(Locale.ROOT, ": %+.1f%%", 100 * (samples.median() / alone.median() - 1));
    }

    /** Returns the first step of a window in which the JIT had next to nothing to do. */
    private static int runUntilCompiled(Job job) throws IOException {
        for (int window = 0; window < MOST_WINDOWS; window++) {
            int first = job.lastStep() + 1;
            long before = Host.compilerNanos(job.pid());
            job.letRun(WINDOW);
            if (Math.abs(Host.compilerNanos(job.pid()) - before) < IDLE_COMPILER.toNanos()) {
                return first;
            }
        }
        throw job.failure("was still being compiled after "
                + WINDOW.multipliedBy(MOST_WINDOWS).toSeconds() + " s");
    }

    /** The lower quartile, since whatever else the host does can only slow a step down. */
    private double millisPerStep(Job job, int first) throws IOException {
        job.awaitStep(first);
        job.letRun(WINDOW);
        int warm = runUntilCompiled(job);
        job.awaitStep(warm + 3);
        List<Line> lines = job.output();
        for (Line line : lines) {
            String own = line.text().substring(0, line.text().indexOf(' '));
            if (result != null && !result.equals(own)) {
                throw job.failure("computed " + own + " in place of " + result);
            }
            result = own;
        }
        long[] nanos = lines.stream()
                .skip(warm)
                .mapToLong(
                        line -> Long.parseLong(line.text().substring(line.text().indexOf(' ') + 1)))
                .sorted()
                .toArray();
        return nanos[nanos.length / 4] / 1e6;
    }
}
