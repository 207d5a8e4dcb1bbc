package dev.reprise.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/**
 * The CPU time of a program's step under the agent and after a restore, against the program alone. A shared host's speed
 * drifts by far more than the difference, so the JVMs are timed together, taking turns on one core.
 */
final class SpeedProbe implements Probe {
    private static final Duration PAST_THE_TRIAL = Duration.ofMillis(3500);
    private static final Duration UNTIL_SETTLED = Duration.ofSeconds(1);
    private static final Duration WINDOW = Duration.ofMillis(500);
    private static final Duration IDLE_COMPILER = WINDOW.dividedBy(50);
    private static final int MOST_WINDOWS = 100;
    private static final Duration TIMED = Duration.ofSeconds(3);

    /** Or the youngest JVM would pay for first touching its heap's pages while it is timed. */
    private static final List<String> HEAP = List.of("-Xms256m", "-Xmx256m", "-XX:+AlwaysPreTouch");

    private final Programs programs;
    private final Class<?> main;
    private final String name;
    private final Samples alone = new Samples();
    private final Samples aloneAgain = new Samples();
    private final Samples underAgent = new Samples();
    private final Samples afterRestore = new Samples();

    SpeedProbe(Programs programs, Class<?> main, String name) {
        this.programs = programs;
        this.main = main;
        this.name = name;
    }

    @Override
    public void run(Path snapshots) throws IOException {
        RepriseSide reprise = programs.reprise();
        Path kept = snapshots.resolve("kept");
        Path stopped = snapshots.resolve("stopped");
        try (Job plain = start(List.of());
                Job control = start(List.of());
                Job carriedOn = start(reprise.jvmOptions(kept));
                Job restored = start(reprise.jvmOptions(stopped))) {
            carriedOn.awaitStep(0);
            restored.awaitStep(0);
            restored.letRun(PAST_THE_TRIAL);
            reprise.checkpoint(carriedOn, kept);
            reprise.stop(restored, stopped);
            int next = restored.lastStep() + 1;
            reprise.restore(restored, stopped);
            restored.awaitStep(next);
            restored.letRun(UNTIL_SETTLED);
            double[] millis = millisPerStep(List.of(plain, control, carriedOn, restored));
            alone.add(millis[0]);
            aloneAgain.add(100 * (millis[1] / millis[0] - 1));
            underAgent.add(100 * (millis[2] / millis[0] - 1));
            afterRestore.add(100 * (millis[3] / millis[0] - 1));
        }
    }

    @Override
    public String report() {
        return "CPU time of a step: alone " + alone.format("%.3f", " ms")
                + "\nalone, in another JVM " + aloneAgain.format("%+.1f", "%")
                + "\nunder the agent, after a checkpoint " + underAgent.format("%+.1f", "%")
                + "\nafter a restore " + afterRestore.format("%+.1f", "%");
    }

    private Job start(List<String> jvmOptions) throws IOException {
        return programs.start(Stream.concat(HEAP.stream(), jvmOptions.stream()).toList(), main, name);
    }

    private static double[] millisPerStep(List<Job> jobs) throws IOException {
        runUntilCompiled(jobs);
        int core = Libc.INSTANCE.sched_getcpu();
        for (Job job : jobs) {
            Host.pin(job.pid(), core);
        }
        // The step that is under way began on another core.
        int[] first = jobs.stream().mapToInt(job -> job.lastStep() + 2).toArray();
        jobs.get(0).letRun(TIMED);
        String result = field(jobs.get(0).awaitStep(0), 0);
        double[] millis = new double[jobs.size()];
        for (int i = 0; i < millis.length; i++) {
            Job job = jobs.get(i);
            job.awaitStep(first[i]);
            List<Line> lines = job.output();
            if (!lines.stream().allMatch(line -> field(line, 0).equals(result))) {
                throw job.failure("computed something other than " + result);
            }
            millis[i] = lines.stream()
                    .skip(first[i])
                    .mapToDouble(line -> Long.parseLong(field(line, 1)) / 1e6)
                    .average()
                    .orElseThrow();
        }
        return millis;
    }

    /** Until two windows in a row in which the JITs had next to nothing to do. */
    private static void runUntilCompiled(List<Job> jobs) throws IOException {
        int idle = 0;
        for (int window = 0; idle < 2; window++) {
            if (window == MOST_WINDOWS) {
                throw jobs.get(0).failure("was still being compiled after " + window * WINDOW.toMillis() + " ms");
            }
            long before = compilerNanos(jobs);
            jobs.get(0).letRun(WINDOW);
            idle = Math.abs(compilerNanos(jobs) - before) < IDLE_COMPILER.toNanos() ? idle + 1 : 0;
        }
    }

    private static long compilerNanos(List<Job> jobs) throws IOException {
        long nanos = 0;
        for (Job job : jobs) {
            nanos += Host.compilerNanos(job.pid());
        }
        return nanos;
    }

    private static String field(Line line, int index) {
        return line.text().split(" ", 2)[index];
    }
}
