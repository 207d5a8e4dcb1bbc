package dev.reprise.bench;

import dev.reprise.bench.programs.Allocated;
import java.io.IOException;
import java.nio.file.Path;

/** What many live allocations add to a checkpoint and a restore, against as many bytes in one. */
final class AllocationsProbe implements Probe {
    private static final int COUNT = 100_000;

    private record Times(double commit, double restore) {}

    private final Programs programs;
    private final Scratch scratch;
    private final long bytes;
    private final Samples commit = new Samples();
    private final Samples restore = new Samples();
    private final Samples addedToCommit = new Samples();
    private final Samples addedToRestore = new Samples();

    AllocationsProbe(Programs programs, Scratch scratch, long bytes) {
        this.scratch = scratch;
        this.programs = programs;
        this.bytes = bytes;
    }

    @Override
    public void run(Path snapshots) throws IOException {
        if (commit.isEmpty()) {
            // The first run in a virtual machine pays for the host's pages too.
            Times unused = time(1, snapshots);
        }
        Times one = time(1, snapshots);
        Times many = time(COUNT, snapshots);
        commit.add(one.commit);
        restore.add(one.restore);
        addedToCommit.add(many.commit - one.commit);
        addedToRestore.add(many.restore - one.restore);
    }

    @Override
    public String report() {
        return COUNT + " allocations of " + bytes + " bytes, against one of them all"
                + "\nTERM to commit: " + commit.format("%.0f", " ms") + ", " + addedToCommit.format("%+.0f", " ms")
                + "\nrestore to first step: " + restore.format("%.0f", " ms") + ", "
                + addedToRestore.format("%+.0f", " ms");
    }

    private Times time(int count, Path parent) throws IOException {
        Path snapshots = scratch.create(parent);
        RepriseSide reprise = programs.reprise();
        String[] arguments = {Integer.toString(count), Long.toString(bytes * COUNT / count)};
        try (Job job = programs.start(reprise.jvmOptions(snapshots), Allocated.class, arguments)) {
            String held = job.awaitStep(0).text();
            long nanos = reprise.stop(job, snapshots);
            int next = job.lastStep() + 1;
            long start = System.nanoTime();
            reprise.restore(job, snapshots);
            Line line = job.awaitStep(next);
            if (!line.text().equals(held)) {
                throw job.failure("holds other data after its restore");
            }
            return new Times(nanos / 1e6, (line.seenAt() - start) / 1e6);
        } finally {
            scratch.delete(snapshots);
        }
    }
}
