package dev.reprise.bench;

import dev.reprise.bench.programs.BareTls;
import dev.reprise.bench.programs.Rewriting;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;

/**
 * Full snapshots of a Java job, without other levels and then with them: the pause, how fast the copy goes against bare
 * TLS on the same link, and a restore from the peers alone.
 */
final class PartnerProbe implements Probe {
    private static final Duration PRUNING = Duration.ofMillis(500);

    /** Of each job. The first is not counted: its JVMs are cold. */
    private static final int CHECKPOINTS = 7;

    private final Remote remote;
    private final Programs programs;
    private final long bytes;
    private final boolean isStriped;
    private final Samples bare = new Samples();
    private final Samples firstCopy = new Samples();
    private final Samples copyWithDrain = new Samples();
    private final Samples copy = new Samples();
    private final Samples pauseAlone = new Samples();
    private final Samples pause = new Samples();
    private final Samples restoreAlone = new Samples();
    private final Samples restoreChecked = new Samples();
    private final Samples restore = new Samples();

    PartnerProbe(Remote remote, long bytes, boolean isStriped) {
        this.remote = remote;
        this.bytes = bytes;
        this.isStriped = isStriped;
        programs = remote.programs();
    }

    @Override
    public void run(Path scratch) throws IOException {
        bare.add(bareRate());
        runJob(scratch.resolve("alone"), List.of());
        Path secret = Files.writeString(
                Files.createTempFile(scratch, "secret", ""), UUID.randomUUID().toString());
        List<Job> peers = new ArrayList<>();
        try {
            for (int i = 0; i < (isStriped ? 6 : 1); i++) {
                peers.add(remote.startPeer(scratch.resolve("peer" + i), secret));
            }
            String partners = peers.stream().map(remote::addressOf).collect(Collectors.joining("+"));
            runJob(
                    scratch.resolve("copied"),
                    List.of(
                            "partners=" + partners,
                            "secret-file=" + secret,
                            isStriped ? "stripes=4+2,stripes.keep=1" : "partners.keep=1"));
        } finally {
            for (Job peer : peers) {
                peer.close();
            }
        }
    }

    private double bareRate() throws IOException {
        try (Job receiver = remote.start(programs.command(List.of(), BareTls.class));
                Job sender = programs.start(
                        List.of(),
                        BareTls.class,
                        remote.host(),
                        receiver.awaitStep(0).text(),
                        Long.toString(bytes))) {
            return Double.parseDouble(sender.awaitStep(0).text());
        }
    }

    private void runJob(Path store, List<String> levels) throws IOException {
        RepriseSide reprise = programs.reprise();
        Path signal = Path.of(store + ".signal");
        List<String> flags = new ArrayList<>(reprise.jvmOptions(store, ",keep=1," + String.join(",", levels)));
        flags.add("-Xmx" + (bytes + bytes / 2 + (256 << 20)));
        try (Job job = programs.start(flags, Rewriting.class, Long.toString(bytes), signal.toString())) {
            job.awaitStep(0);
            for (int i = 0; i < CHECKPOINTS; i++) {
                touchFreeMemory(store);
                if (levels.isEmpty()) {
                    reprise.checkpoint(job, store);
                } else if (i % 2 == 0) {
                    (i == 0 ? firstCopy : copyWithDrain).add(copyRate(job, () -> reprise.checkpoint(job, store)));
                } else {
                    signalCourier(job, Libc.SIGSTOP);
                    reprise.checkpoint(job, store);
                    job.letRun(PRUNING);
                    copy.add(copyRate(job, () -> signalCourier(job, Libc.SIGCONT)));
                }
                Files.write(signal, new byte[i + 1]);
                double held = Double.parseDouble(job.awaitStep(i + 1).text());
                if (i > 0) {
                    (levels.isEmpty() ? pauseAlone : pause).add(held);
                }
            }
            reprise.stop(job, store);
            (levels.isEmpty() ? restoreAlone : restoreChecked)
                    .add(restoreMillis(job, store, reprise.restoreCommand(store)));
            Scratch.erase(store);
            if (!levels.isEmpty()) {
                restore.add(restoreMillis(
                        job, store, reprise.command("restore", store, "--options", String.join(",", levels))));
            }
        }
    }

    private double copyRate(Job job, Runnable cause) {
        int old = job.messages();
        long start = System.nanoTime();
        cause.run();
        return 1e3
                * bytes
                / (job.awaitMessage("its copy", old, line -> line.contains(" is on the "))
                                .seenAt()
                        - start);
    }

    private static void signalCourier(Job job, int signal) {
        ProcessHandle.of(job.pid())
                .orElseThrow()
                .children()
                .forEach(courier -> Libc.INSTANCE.kill((int) courier.pid(), signal));
    }

    /** A virtual machine may hand free pages back to its host, and the first touch of one then takes ten times as long. */
    private void touchFreeMemory(Path store) throws IOException {
        Path file = Path.of(store + ".touch");
        try (FileChannel out = FileChannel.open(
                file, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE, StandardOpenOption.DELETE_ON_CLOSE)) {
            for (ByteBuffer block = ByteBuffer.allocateDirect(1 << 20); out.position() < 3 * bytes; ) {
                out.write(block.clear());
            }
        }
    }

    private double restoreMillis(Job job, Path store, List<String> command) throws IOException {
        touchFreeMemory(store);
        int old = job.messages();
        long start = System.nanoTime();
        job.launch(command);
        long end = job.awaitMessage("its restore", old, line -> line.startsWith("reprise: restored"))
                .seenAt();
        job.kill();
        return (end - start) / 1e6;
    }

    @Override
    public String report() {
        return "bare TLS " + bare.format("%.0f", " MB/s")
                + "\na copy of " + (bytes >> 20) + " MiB by itself " + copy.format("%.0f", " MB/s") + ", "
                + Math.round(100 * copy.median() / bare.median()) + "% of that"
                + "\nfrom the signal, beside the drain " + copyWithDrain.format("%.0f", " MB/s") + ", the first time "
                + firstCopy.format("%.0f", " MB/s")
                + "\npause without other levels " + pauseAlone.format("%.0f", " ms") + ", with them "
                + pause.format("%.0f", " ms")
                + "\nrestore from the store " + restoreAlone.format("%.0f", " ms") + ", having asked the peers "
                + restoreChecked.format("%.0f", " ms") + ", from the peers " + restore.format("%.0f", " ms");
    }
}
