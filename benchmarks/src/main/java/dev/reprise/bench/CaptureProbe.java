package dev.reprise.bench;

import dev.reprise.bench.programs.Holding;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.regex.Pattern;

/** How fast one kind of heap is captured, by the pause that Reprise reports, and how long its restore takes. */
final class CaptureProbe implements Probe {
    private static final Pattern PAUSE = Pattern.compile("paused (\\d+) ms");
    private static final int COPIED_BYTES = 1 << 28;
    private static final int BLOCK_BYTES = 1 << 20;
    private static final int COPIES = 4;

    private final Programs programs;
    private final String kind;
    private final int amount;
    private final Samples pause = new Samples();
    private final Samples millionsPerSecond = new Samples();
    private final Samples restore = new Samples();
    private final Samples copy = new Samples();
    private final Samples write = new Samples();

    /** The kind and the amount are as {@link Holding} takes them. */
    CaptureProbe(Programs programs, String kind, int amount) {
        this.programs = programs;
        this.kind = kind;
        this.amount = amount;
    }

    @Override
    public void run(Path snapshots) throws IOException {
        RepriseSide reprise = programs.reprise();
        try (Job job = programs.start(reprise.jvmOptions(snapshots), Holding.class, kind, Integer.toString(amount))) {
            String sum = job.awaitStep(0).text();
            reprise.stop(job, snapshots);
            double millis = job.awaitNumber("its pause", 0, PAUSE);
            pause.add(millis);
            millionsPerSecond.add(amount / millis / 1e3);

            int next = job.lastStep() + 1;
            long start = System.nanoTime();
            reprise.restore(job, snapshots);
            Line line = job.awaitStep(next);
            restore.add((line.seenAt() - start) / 1e6);
            if (!line.text().equals(sum)) {
                throw job.failure("holds other data after its restore");
            }
        }
        if (isBytes()) {
            copy.add(megabytesCopiedPerSecond());
            write.add(megabytesWrittenPerSecond(snapshots.resolve("probe")));
        }
    }

    @Override
    public String report() {
        String rate = isBytes()
                ? (amount >> 20) + " MiB captured at " + millionsPerSecond.format("%.0f", " MB/s")
                        + against("copies memory", copy) + against("writes a file there", write)
                : amount + " objects captured at " + millionsPerSecond.format("%.1f", " million a second");
        return rate + "\npause " + pause.format("%.0f", " ms") + ", restore to first step "
                + restore.format("%.0f", " ms");
    }

    private String against(String what, Samples limit) {
        return "\none thread " + what + " at " + limit.format("%.0f", " MB/s") + ": the capture has "
                + Math.round(100 * millionsPerSecond.median() / limit.median()) + "% of that";
    }

    private boolean isBytes() {
        return kind.equals("arrays");
    }

    /** The best of a few, by which time both arrays' pages have been touched. */
    private static double megabytesCopiedPerSecond() {
        byte[][] arrays = new byte[2][COPIED_BYTES];
        long best = Long.MAX_VALUE;
        for (int i = 0; i < COPIES; i++) {
            long start = System.nanoTime();
            System.arraycopy(arrays[i % 2], 0, arrays[1 - i % 2], 0, COPIED_BYTES);
            best = Math.min(best, System.nanoTime() - start);
        }
        return 1e3 * COPIED_BYTES / best;
    }

    /** Unlike a copy, this pays for new pages, as a capture does. */
    private static double megabytesWrittenPerSecond(Path file) throws IOException {
        ByteBuffer block = ByteBuffer.allocateDirect(BLOCK_BYTES);
        try (FileChannel out = FileChannel.open(file, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
            long start = System.nanoTime();
            while (out.position() < COPIED_BYTES) {
                out.write(block.clear());
            }
            return 1e3 * out.position() / (System.nanoTime() - start);
        }
    }
}
