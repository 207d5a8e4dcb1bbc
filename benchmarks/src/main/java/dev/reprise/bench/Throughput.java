package dev.reprise.bench;

import static dev.reprise.bench.Rig.say;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/**
 * The solver's work that is lost to the agent, and to its checkpoints.
 *
 * @param window how long an undisturbed rate is timed
 * @param interval the agent's option; if it is off, the checkpoints are asked for, one soon after another
 */
record Throughput(Rig rig, long bytes, Duration window, int checkpoints, String interval) {
    /** A second after a checkpoint the agent has code compiled anew, which is part of its cost. */
    private static final Duration AFTERMATH = Duration.ofMillis(1500);

    private static final Duration START_UP = Duration.ofMillis(500);
    private static final double MILLIS_PER_MINUTE = 60_000;

    void run(Path snapshots) throws IOException {
        double alone;
        try (Job job = start(List.of())) {
            job.awaitStep(1);
            job.letRun(START_UP);
            alone = rate(job);
            say("alone: %.2f steps/s", alone);
        }
        try (Job job = start(rig.reprise.jvmOptions(snapshots, ",interval=" + interval))) {
            RepriseSide.awaitTrial(job);
            int first = job.lastStep();
            double idle = rate(job);
            say("with no checkpoint: %.2f steps/s, %.2f%% lost", idle, percentLost(idle, alone));
            if (interval.equals("off")) {
                double lost = millisLostPerCheckpoint(job, snapshots, idle);
                double rate = idle * (1 - lost / MILLIS_PER_MINUTE);
                say("with one a minute, from that mean: %.2f%% lost", percentLost(rate, alone));
            } else {
                for (int i = 0; i < checkpoints; i++) {
                    say("%s", RepriseSide.awaitCommit(job, job.messages()).text());
                }
                double rate = Steps.perSecond(stepsThroughAftermath(job, snapshots, first));
                say("with interval=%s: %.2f steps/s, %.2f%% lost", interval, rate, percentLost(rate, alone));
            }
        }
    }

    private double millisLostPerCheckpoint(Job job, Path snapshots, double undisturbed) {
        Samples lost = new Samples();
        for (int i = 1; i <= checkpoints; i++) {
            int first = job.lastStep();
            long commit = rig.reprise.checkpoint(job, snapshots);
            List<Line> steps = stepsThroughAftermath(job, snapshots, first);
            double millis = 1e3 * (steps.size() - 1) * (1 / Steps.perSecond(steps) - 1 / undisturbed);
            lost.add(millis);
            say("checkpoint %d: commit %.0f ms, %.1f ms of work lost", i, commit / 1e6, millis);
        }
        say("work lost to a checkpoint: median %s, mean %.1f ms", lost.format("%.1f", " ms"), lost.mean());
        return lost.mean();
    }

    private static List<Line> stepsThroughAftermath(Job job, Path snapshots, int first) {
        new Snapshots(snapshots).awaitPruned(job);
        job.letRun(AFTERMATH);
        return job.awaitSteps(first, job.lastStep() + 1);
    }

    private double rate(Job job) {
        int first = job.lastStep();
        job.letRun(window);
        return Steps.perSecond(job.awaitSteps(first, job.lastStep() + 1));
    }

    private Job start(List<String> jvmOptions) throws IOException {
        return rig.demos.solver(jvmOptions, (bytes >> 10) + "K", Demos.ENDLESS);
    }

    private static double percentLost(double rate, double alone) {
        return 100 * (1 - rate / alone);
    }
}
