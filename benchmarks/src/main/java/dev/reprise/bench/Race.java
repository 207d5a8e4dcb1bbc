package dev.reprise.bench;

import dev.reprise.bench.Settings.Experiment;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.FileStore;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.ObjDoubleConsumer;

/** The order of the benchmark's jobs. Sides take turns within each run, so that a drifting host affects them alike. */
final class Race {
    static final int FEWEST_STEPS = 30;
    /** How long a third of a run lasts, unless the user sets the steps. */
    private static final Duration THIRD = Duration.ofMillis(500);

    private final Settings settings;
    private final List<Side> sides;
    private final Results results;
    private final Scratch scratch;
    private final PrintStream progress;
    private final Demos demos;

    Race(Settings settings, List<Side> sides, Results results, Scratch scratch, PrintStream progress)
            throws IOException {
        this.settings = settings;
        this.sides = sides;
        this.results = results;
        this.scratch = scratch;
        this.progress = progress;
        demos = new Demos(settings.demos(), settings.emulator(), scratch.create(Scratch.LOGS));
    }

    void run() throws IOException {
        int steps = settings.steps() > 0 ? settings.steps() : stepsByTrial();
        for (int run = 1; run <= settings.runs(); run++) {
            Baseline baseline = Baseline.run(demos, settings.size(), steps);
            if (run == 1) {
                progress.println(baseline.output().get(0).text() + "; " + steps + " steps");
                for (Path directory : settings.directories()) {
                    Scratch.requireRoom(directory, baseline.deviceBytes());
                }
                warmUp();
            }
            progress.println("Run " + run + " of " + settings.runs());
            for (Path directory : settings.directories()) {
                measure(directory, baseline);
            }
        }
    }

    private int stepsByTrial() throws IOException {
        try (Job job = demos.solver(List.of(), settings.size(), Demos.ENDLESS)) {
            long start = job.awaitStep(1).seenAt();
            while (System.nanoTime() - start < THIRD.toNanos()) {
                job.awaitStep(job.lastStep() + 1);
            }
            return Math.max(FEWEST_STEPS, 3 * job.lastStep());
        }
    }

    private void warmUp() throws IOException {
        String size = settings.warmUp();
        if (size != null && (wants(Experiment.RESTORE) || wants(Experiment.PAUSE))) {
            for (Side side : sides) {
                progress.println("Warming up: " + side.subject().label + ", " + size);
                scratch.in(settings.directories().get(0), new Turn(demos, size, side)::warmUp);
            }
        }
    }

    private void measure(Path directory, Baseline baseline) throws IOException {
        FileStore store = Files.getFileStore(directory);
        String place = directory + " (" + store.type() + ")";
        results.add(place, Subject.ALONE, Figure.SPEED, baseline.speed());
        if (wants(Experiment.DISK) && !store.type().equals("tmpfs")) {
            scratch.in(directory, files -> probe(files, place, baseline.deviceBytes()));
        }
        for (Side side : sides) {
            Turn turn = new Turn(demos, settings.size(), side);
            ObjDoubleConsumer<Figure> samples = (figure, value) -> results.add(place, side.subject(), figure, value);
            if (wants(Experiment.RESTORE)) {
                scratch.in(directory, snapshots -> turn.stopAndRestore(snapshots, baseline, samples));
                results.addIdentical(place, side.subject());
            }
            if (wants(Experiment.PAUSE)) {
                scratch.in(directory, snapshots -> turn.pause(snapshots, baseline, samples));
            }
        }
    }

    private void probe(Path files, String place, long bytes) throws IOException {
        DiskProbe disk = new DiskProbe(bytes);
        double write = (double) disk.write(files);
        double read = (double) disk.read(files);
        results.add(place, Subject.ALONE, Figure.DISK_WRITE, write);
        results.add(place, Subject.ALONE, Figure.DISK_READ, read);
        results.add(place, Subject.ALONE, Figure.DISK_WRITE_RATE, bytes / write);
        results.add(place, Subject.ALONE, Figure.DISK_READ_RATE, bytes / read);
    }

    private boolean wants(Experiment experiment) {
        return settings.experiments().contains(experiment);
    }
}
