package dev.reprise.bench;

import static dev.reprise.bench.Arguments.option;
import static dev.reprise.bench.Rig.say;

import dev.reprise.bench.Timing.Contender;
import dev.reprise.bench.Timing.Shape;
import dev.reprise.bench.WorkloadJob.Checkpoint;
import dev.reprise.bench.programs.CopyTimes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.cli.Options;

/** Times the peer, Reprise and the bare copies for each size, shape and storage, and appends that to a data file. */
final class Sweep {
    private static final String SIZES = "64M,256M,1G,4G,16G,32G,64G";
    private static final String TMPFS = "tmpfs";
    private static final long SMALL_ALLOCATION = 256 << 10;

    /** The peer holds its state in host memory twice, and a disk would take minutes. */
    private static final long LARGEST_FOR_PEER_OR_DISK = 32L << 30;

    private static final Duration BEFORE_SIGNAL = Duration.ofMillis(500);

    private static final Options OPTIONS = Rig.withJars(new Options()
            .addOption(option("sizes", "LIST", "device memory; the peer and disks skip those over 32G (" + SIZES + ")"))
            .addOption(option("shapes", "LIST", "any of dense,sparse,many_dense,many_sparse (all)"))
            .addOption(option("sides", "LIST", "any of peer,reprise,limit (all)"))
            .addOption(Settings.DIRECTORIES)
            .addOption(option("runs", "N", "samples of each cell (1)"))
            .addOption(option("data", "FILE", "the file that each sample is appended to (sweep.csv)"))
            .addOption(Settings.CRIU));

    private record Copies(double onDevice, double toHost, double toDevice) {}

    private final Path jar;
    private final Rig rig;
    private final List<Long> sizes;
    private final Set<Shape> shapes;
    private final Set<Contender> contenders;
    private final List<Path> directories;
    private final int runs;
    private final Path data;
    private final String criu;
    private final Map<Long, Copies> copies = new HashMap<>();

    /** {@code jar} is the benchmark's own, and {@code root} is where it was built. */
    Sweep(Path jar, Path root, String... args) throws IOException {
        this.jar = jar;
        Arguments line = new Arguments(OPTIONS, args);
        sizes = Arrays.stream(line.text("sizes", SIZES).split(",", -1))
                .map(size -> Sizes.parse("sizes", size))
                .toList();
        shapes = line.chosen("shapes", EnumSet.allOf(Shape.class));
        contenders = line.chosen(
                "sides", EnumSet.range(line.has("emulator") ? Contender.REPRISE : Contender.PEER, Contender.LIMIT));
        directories = line.directories("/dev/shm", "/var/tmp");
        runs = line.atLeast(1, "runs", 1);
        data = Path.of(line.text("data", "sweep.csv"));
        criu = line.text("criu", "criu");
        rig = new Rig(line, root);
    }

    static String help() {
        return Arguments.help("With 'sweep' first: times the peer, Reprise and the limit over many sizes.", OPTIONS);
    }

    void run() throws IOException {
        Timing.appendHeading(data, rig.begin());
        for (int run = 0; run < runs; run++) {
            copies.clear();
            if (contenders.contains(Contender.LIMIT)) {
                rig.attempt("the bare copies", Scratch.LOGS, this::timeCopies);
            }
            for (Path directory : directories) {
                String storage = Files.getFileStore(directory).type();
                for (long size : sizes) {
                    if (storage.equals(TMPFS) || size <= LARGEST_FOR_PEER_OR_DISK) {
                        timeAll(directory, storage, size);
                    }
                }
            }
        }
        rig.end();
    }

    private void timeAll(Path directory, String storage, long size) {
        Copies bare = copies.get(size);
        if (bare != null) {
            rig.attempt(size, storage + ", the limit", directory, files -> keep(limit(files, storage, size, bare)));
        }
        for (Shape shape : shapes) {
            for (Contender contender : contenders) {
                if (contender == Contender.REPRISE
                        || (contender == Contender.PEER && size <= LARGEST_FOR_PEER_OR_DISK)) {
                    rig.attempt(
                            size,
                            String.join(", ", storage, shape.label, contender.label),
                            directory,
                            snapshots -> keep(time(snapshots, storage, size, shape, contender)));
                }
            }
        }
    }

    private Timing time(Path snapshots, String storage, long size, Shape shape, Contender contender)
            throws IOException {
        Side side = contender == Contender.PEER ? new PeerSide(Cuda.start(), criu) : rig.reprise;
        Map<String, Object> properties = new HashMap<>(Map.of("sparse", shape.isSparse));
        if (shape.isMany) {
            properties.put("allocationBytes", SMALL_ALLOCATION);
        }
        try (WorkloadJob job = new WorkloadJob(rig.demos, side, snapshots, size, properties)) {
            job.letRun(BEFORE_SIGNAL);
            Checkpoint checkpoint = job.checkpoint();
            say("%s", checkpoint.describe(new Snapshots(snapshots).bytesOnDisk()));
            return new Timing(size, storage, shape, contender, checkpoint.pause(), checkpoint.commit(), job.restore());
        }
    }

    private void timeCopies(Path logs) throws IOException {
        Programs programs = new Programs(jar.toString(), logs, rig.reprise).with(rig.demos.jar());
        String[] arguments = sizes.stream().map(String::valueOf).toArray(String[]::new);
        try (Job job = programs.start(rig.demos.deviceOptions(), CopyTimes.class, arguments)) {
            for (int i = 0; i < sizes.size(); i++) {
                double[] millis = Arrays.stream(job.awaitStep(i).text().split(" "))
                        .mapToDouble(nanos -> Long.parseLong(nanos) / 1e6)
                        .toArray();
                copies.put(sizes.get(i), new Copies(millis[0], millis[1], millis[2]));
            }
        }
    }

    /** A pipeline overlaps the bus and the disk, so the slower one sets the limit. */
    private static Timing limit(Path files, String storage, long size, Copies bare) throws IOException {
        double commit = bare.toHost;
        double restore = bare.toDevice;
        if (!storage.equals(TMPFS)) {
            DiskProbe disk = new DiskProbe(size);
            commit = Math.max(commit, disk.write(files) / 1e6);
            restore = Math.max(restore, disk.read(files) / 1e6);
        }
        return new Timing(size, storage, Shape.DENSE, Contender.LIMIT, bare.onDevice, commit, restore);
    }

    private void keep(Timing timing) throws IOException {
        say("%s", timing.line());
        timing.appendTo(data);
    }
}
