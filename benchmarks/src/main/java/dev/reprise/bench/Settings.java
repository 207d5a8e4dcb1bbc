package dev.reprise.bench;

import static dev.reprise.bench.Arguments.option;

import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.apache.commons.cli.Option;
import org.apache.commons.cli.Options;
import org.jspecify.annotations.Nullable;

/** The options, as {@link #help} describes them. A null {@code warmUp} is none; zero {@code steps} is by trial. */
record Settings(
        String size,
        @Nullable String warmUp,
        int runs,
        int steps,
        List<Path> directories,
        Set<Subject> sides,
        Set<Experiment> experiments,
        Path agent,
        Path demos,
        @Nullable Path emulator,
        String criu) {

    /** What can be measured, each with jobs of its own. */
    enum Experiment {
        /** Checkpoint and stop, restore, and run to the end. */
        RESTORE,
        /** Checkpoint and carry on. */
        PAUSE,
        /** The disk's own rates. */
        DISK
    }

    static final String DEMOS = "demo-apps/target/reprise-demo-apps.jar";
    static final String AGENT = "agent/target/reprise.jar";

    static final Option DIRECTORIES =
            option("dir", "DIR", "where snapshots go; may be repeated (/dev/shm and /var/tmp)");
    static final Option CRIU = option("criu", "FILE", "CRIU 4 or later (criu, from PATH)");

    private static final Options OPTIONS = Rig.withJars(new Options()
            .addOption(option("size", "SIZE", "device memory that the solver holds (16G)"))
            .addOption(DIRECTORIES)
            .addOption(option("runs", "N", "samples of each figure (3)"))
            .addOption(option("warm-up", "SIZE", "size of each side's untimed first run, or none (as --size)"))
            .addOption(option("sides", "LIST", "any of reprise,peer (both)"))
            .addOption(option("measure", "LIST", "any of restore,pause,disk (all)"))
            .addOption(option("steps", "N", "steps in a whole run (about 1.5 seconds' worth)"))
            .addOption(CRIU));

    /** Jars that no option names are those built under {@code root}. */
    static Settings parse(Path root, String... args) {
        Arguments line = new Arguments(OPTIONS, args);
        String size = line.text("size", "16G");
        String warmUp = line.text("warm-up", size);
        Path emulator = line.has("emulator") ? line.jar("emulator", root) : null;
        Set<Subject> sides = line.chosen(
                "sides", emulator == null ? EnumSet.of(Subject.REPRISE, Subject.PEER) : EnumSet.of(Subject.REPRISE));
        Path agent = root.resolve(AGENT);
        return new Settings(
                size,
                warmUp.equals("none") ? null : warmUp,
                line.atLeast(1, "runs", 3),
                line.atLeast(Race.FEWEST_STEPS, "steps", 0),
                line.directories("/dev/shm", "/var/tmp"),
                sides,
                line.chosen("measure", EnumSet.allOf(Experiment.class)),
                sides.contains(Subject.REPRISE) ? line.jar("agent", agent) : agent,
                line.jar("demos", root.resolve(DEMOS)),
                emulator,
                line.text("criu", "criu"));
    }

    static String help() {
        return Arguments.help("Races Reprise against NVIDIA's checkpoint calls with CRIU.", OPTIONS);
    }
}
