package dev.reprise.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.ObjDoubleConsumer;

/** One side's turn in a {@link Race}. Each method runs a job of its own, with an empty directory for its snapshot. */
record Turn(Demos demos, String size, Side side) {
    /** Enough steps to be past any start-up. */
    private static final int A_FEW = 5;

    void warmUp(Path snapshots) throws IOException {
        try (Job job = start(snapshots, Demos.ENDLESS)) {
            job.awaitStep(A_FEW);
            side.stop(job, snapshots);
            int stoppedAt = job.lastStep();
            side.restore(job, snapshots);
            job.awaitStep(stoppedAt + 1);
        }
    }

    /** Stops the job a third of the way, restores it, and checks that it ends as the baseline does. */
    void stopAndRestore(Path snapshots, Baseline baseline, ObjDoubleConsumer<Figure> samples) throws IOException {
        int steps = baseline.steps();
        try (Job job = start(snapshots, steps)) {
            job.awaitStep(steps / 3);
            long commit = side.stop(job, snapshots);
            samples.accept(Figure.SPEED, Steps.perSecond(job.output().subList(1, steps / 3 + 1)));
            samples.accept(Figure.STOP_COMMIT, (double) commit);
            samples.accept(Figure.CHECKPOINT_MEMORY, (double) (job.peakMemory() - baseline.peakMemory()));
            int stoppedAt = job.lastStep();
            if (stoppedAt > steps - A_FEW) {
                throw job.failure("stopped only at step " + stoppedAt + " of " + steps + "; raise --steps");
            }
            Scratch.evict(snapshots);

            long start = System.nanoTime();
            side.restore(job, snapshots);
            samples.accept(
                    Figure.RESTORE, (double) (job.awaitStep(stoppedAt + 1).seenAt() - start));
            samples.accept(Figure.RESTORE_MEMORY, (double) (job.peakMemory() - baseline.peakMemory()));
            if (job.awaitExit() > 0) {
                throw job.failure("failed after its restore");
            }
            List<Line> output = job.output();
            baseline.requireSame(output);
            samples.accept(Figure.SPEED_RESTORED, Steps.perSecond(output.subList(stoppedAt + 1, steps + 1)));
        }
    }

    /** Checkpoints a job that carries on. */
    void pause(Path snapshots, Baseline baseline, ObjDoubleConsumer<Figure> samples) throws IOException {
        try (Job job = start(snapshots, Demos.ENDLESS)) {
            job.awaitStep(baseline.steps() / 3);
            long start = System.nanoTime();
            samples.accept(Figure.LIVE_COMMIT, (double) side.checkpoint(job, snapshots));
            int last = job.lastStep() + A_FEW;
            job.awaitStep(last);
            samples.accept(Figure.PAUSE, Steps.pause(job.output().subList(1, last + 1), start));
        }
    }

    private Job start(Path snapshots, int steps) throws IOException {
        return demos.solver(side.jvmOptions(snapshots), size, steps);
    }
}
