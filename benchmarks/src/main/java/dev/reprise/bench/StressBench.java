package dev.reprise.bench;

import static dev.reprise.bench.Arguments.option;
import static dev.reprise.bench.Rig.say;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import org.apache.commons.cli.Options;

/**
 * Checkpoints the demos' {@code Stress} at random times, restores every snapshot, and compares the digests that each
 * then prints with those of a run without the agent.
 */
final class StressBench {
    private static final int THREADS = 2;
    private static final int PROGRESS_EVERY = 50;
    private static final Duration POLL = Duration.ofMillis(2);

    private static final Options OPTIONS = Rig.withJars(new Options()
            .addOption(option("checkpoints", "N", "how many are taken and restored (200)"))
            .addOption(option("seed", "N", "of the program's work and the checkpoints' times (1)"))
            .addOption(option("gap", "MS", "the longest wait from a commit to the next signal (40)"))
            .addOption(option("size", "SIZE", "device memory that the program works on, at most (256M)"))
            .addOption(option("arrays", "SIZE", "Java arrays that it works on (32M)"))
            .addOption(
                    option("spare", "SIZE", "it also holds all but so much of the device's free memory (none of it)"))
            .addOption(option("jobs", "N", "restores at a time (three for four cores; 1 with --spare on a GPU)"))
            .addOption(option("dir", "DIR", "where snapshots go (/dev/shm)")));

    /** What a thread's memory held after one of its rounds. */
    private record Digest(int thread, long round, String memory) {
        static Digest of(Line line) {
            if (!line.text().matches("thread \\d+ round \\d+ .*")) {
                throw new BenchmarkException("The job printed something other than a digest: " + line.text());
            }
            String[] words = line.text().split(" ", 5);
            return new Digest(Integer.parseInt(words[1]), Long.parseLong(words[3]), words[4]);
        }
    }

    private record Restored(Path snapshot, List<Digest> digests) {}

    private final Rig rig;
    private final Path directory;
    private final int checkpoints;
    private final int seed;
    private final int gapMillis;
    private final int jobs;
    private final List<String> work;
    private final List<String> filler;

    StressBench(Path root, String... args) throws IOException {
        Arguments line = new Arguments(OPTIONS, args);
        directory = line.directory("/dev/shm");
        checkpoints = line.atLeast(1, "checkpoints", 200);
        seed = line.atLeast(0, "seed", 1);
        gapMillis = line.atLeast(0, "gap", 40);
        work = Demos.flags(
                Map.of("seed", seed, "bytes", line.bytes("size", "256M"), "arrayBytes", line.bytes("arrays", "32M")));
        filler = Demos.flags(line.has("spare") ? Map.of("spareBytes", line.bytes("spare", "")) : Map.of());
        boolean fillsGpu = line.has("spare") && !line.has("emulator");
        int cores = Runtime.getRuntime().availableProcessors();
        jobs = line.atLeast(1, "jobs", fillsGpu ? 1 : Math.max(2, cores * 3 / 4));
        rig = new Rig(line, root);
    }

    static String help() {
        return Arguments.help(
                "With 'stress' first: checkpoints a busy job at random, and restores every snapshot.", OPTIONS);
    }

    void run() throws IOException {
        rig.begin();
        rig.attempt(checkpoints + " checkpoints, seed " + seed, directory, store -> {
            List<Path> snapshots = takeSnapshots(store);
            int exact = countExact(restoreAll(snapshots));
            say("%d of %d snapshots restored exactly", exact, checkpoints);
            if (exact != checkpoints) {
                throw new BenchmarkException("Not every snapshot was restored exactly.");
            }
        });
        rig.end();
    }

    private List<Path> takeSnapshots(Path store) throws IOException {
        // JVMs that start together may warn on stdout that another has their counters' file.
        List<String> options = new ArrayList<>(List.of("-XX:-UsePerfData"));
        options.addAll(rig.reprise.jvmOptions(store, ",keep=" + checkpoints));
        options.addAll(work);
        options.addAll(filler);
        SplittableRandom random = new SplittableRandom(seed);
        Snapshots snapshots = new Snapshots(store);
        try (Job job = rig.demos.start(options, "Stress")) {
            say("%s", job.awaitStep(0).text());
            for (int taken = 1; taken <= checkpoints; taken++) {
                job.letRun(Duration.ofNanos(random.nextLong(gapMillis * 1_000_000L + 1)));
                int old = job.messages();
                rig.reprise.checkpoint(job, store);
                if (isWorthSaying(taken)) {
                    say("%s", RepriseSide.awaitCommit(job, old).text());
                }
            }
        }
        say("the store holds %s", Sizes.format(snapshots.bytesOnDisk()));
        return snapshots.list();
    }

    /** Leaves out those that fail. */
    private List<Restored> restoreAll(List<Path> snapshots) throws IOException {
        Path stores = rig.scratch.create(directory);
        ExecutorService pool = Executors.newFixedThreadPool(jobs);
        try {
            List<Future<Restored>> outcomes = snapshots.stream()
                    .map(snapshot -> pool.submit(() -> restore(snapshot, stores.resolve(snapshot.getFileName()))))
                    .toList();
            List<Restored> restored = new ArrayList<>();
            for (int i = 0; i < outcomes.size(); i++) {
                try {
                    restored.add(outcomes.get(i).get());
                } catch (ExecutionException e) {
                    say("%s FAILED: %s", snapshots.get(i).getFileName(), e.getMessage());
                }
                if (isWorthSaying(i + 1)) {
                    say("%d restored", restored.size());
                }
            }
            return restored;
        } catch (InterruptedException e) {
            throw new IOException(e);
        } finally {
            pool.shutdownNow();
        }
    }

    private Restored restore(Path snapshot, Path ownStore) throws IOException {
        List<String> command = new ArrayList<>(List.of("env", "STRESS_END=true"));
        command.addAll(rig.reprise.restoreCommand(snapshot));
        // The launcher's own JVM could give that warning too.
        command.add(command.indexOf("-jar"), "-XX:-UsePerfData");
        command.addAll(List.of("--options", "dir=" + ownStore.toString().replace(",", ",,")));
        try (Job job = new Job(rig.demos.logs(), command, POLL)) {
            String last = job.awaitStep(THREADS).text();
            if (!last.equals("filler exact")) {
                throw job.failure("says: " + last);
            }
            return new Restored(
                    snapshot,
                    job.awaitSteps(0, THREADS - 1).stream().map(Digest::of).toList());
        }
    }

    /** The uninterrupted run comes last, when it is known at which few of its rounds a digest is wanted. */
    private int countExact(List<Restored> restored) throws IOException {
        if (restored.isEmpty()) {
            return 0;
        }
        List<List<Long>> rounds = new ArrayList<>();
        for (int thread = 0; thread < THREADS; thread++) {
            int id = thread;
            rounds.add(restored.stream()
                    .flatMap(run -> run.digests.stream())
                    .filter(digest -> digest.thread == id)
                    .map(Digest::round)
                    .distinct()
                    .sorted()
                    .toList());
            List<Long> own = rounds.get(id);
            say("thread %d ended in %d different rounds, up to %d", id, own.size(), own.get(own.size() - 1));
        }
        Map<List<Number>, Digest> expected = uninterrupted(rounds);
        int exact = 0;
        for (Restored run : restored) {
            boolean isExact = true;
            for (Digest digest : run.digests) {
                Digest wanted = expected.get(List.<Number>of(digest.thread, digest.round));
                if (!digest.equals(wanted)) {
                    isExact = false;
                    say("%s DIFFERS: %s, not %s", run.snapshot.getFileName(), digest, wanted);
                }
            }
            exact += isExact ? 1 : 0;
        }
        return exact;
    }

    /** The digests after these rounds of each thread, by thread and round. */
    private Map<List<Number>, Digest> uninterrupted(List<List<Long>> rounds) throws IOException {
        String[] arguments = rounds.stream()
                .map(own -> own.stream().map(String::valueOf).collect(Collectors.joining(",")))
                .toArray(String[]::new);
        Map<List<Number>, Digest> digests = new HashMap<>();
        try (Job job = rig.demos.start(work, "Stress", arguments)) {
            int lines = rounds.stream().mapToInt(List::size).sum();
            for (int line = 1; line <= lines; line++) {
                Digest digest = Digest.of(job.awaitStep(line));
                digests.put(List.of(digest.thread, digest.round), digest);
            }
        }
        return digests;
    }

    private boolean isWorthSaying(int count) {
        return count == 1 || count % PROGRESS_EVERY == 0 || count == checkpoints;
    }
}
