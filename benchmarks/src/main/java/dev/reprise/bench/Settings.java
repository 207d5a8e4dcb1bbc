package dev.reprise.bench;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.DefaultParser;
import org.apache.commons.cli.Option;
import org.apache.commons.cli.Options;
import org.apache.commons.cli.ParseException;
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

    private static final Options OPTIONS = new Options()
            .addOption(option("size", "SIZE", "device memory that the solver holds (16G)"))
            .addOption(option("dir", "DIR", "where snapshots go; may be repeated (/dev/shm and /var/tmp)"))
            .addOption(option("runs", "N", "samples of each figure (3)"))
            .addOption(option("warm-up", "SIZE", "size of each side's untimed first run, or none (as --size)"))
            .addOption(option("sides", "LIST", "any of reprise,peer (both)"))
            .addOption(option("measure", "LIST", "any of restore,pause,disk (all)"))
            .addOption(option("steps", "N", "steps in a whole run (about 1.5 seconds' worth)"))
            .addOption(option("criu", "FILE", "CRIU 4 or later (criu, from PATH)"))
            .addOption(option("agent", "JAR", "reprise.jar (the build's)"))
            .addOption(option("demos", "JAR", "reprise-demo-apps.jar, with its lib/ beside it (the build's)"))
            .addOption(option("emulator", "JAR", "try Reprise's side on this emulator, without a GPU"));

    /** Jars that no option names are those built under {@code root}. */
    static Settings parse(Path root, String... args) {
        CommandLine line = commandLine(args);
        String size = line.getOptionValue("size", "16G");
        String warmUp = line.getOptionValue("warm-up", size);
        Path emulator = line.hasOption("emulator") ? jar(line, "emulator", root) : null;
        Set<Subject> sides = chosen(
                line,
                "sides",
                emulator == null ? EnumSet.of(Subject.REPRISE, Subject.PEER) : EnumSet.of(Subject.REPRISE));
        Path agent = root.resolve("agent/target/reprise.jar");
        return new Settings(
                size,
                warmUp.equals("none") ? null : warmUp,
                line.hasOption("runs") ? atLeast(1, line, "runs") : 3,
                line.hasOption("steps") ? atLeast(Race.FEWEST_STEPS, line, "steps") : 0,
                directories(line),
                sides,
                chosen(line, "measure", EnumSet.allOf(Experiment.class)),
                sides.contains(Subject.REPRISE) ? jar(line, "agent", agent) : agent,
                jar(line, "demos", root.resolve("demo-apps/target/reprise-demo-apps.jar")),
                emulator,
                line.getOptionValue("criu", "criu"));
    }

    static String help() {
        StringBuilder help = new StringBuilder("Races Reprise against NVIDIA's checkpoint calls with CRIU.\n\n");
        for (Option option : OPTIONS.getOptions()) {
            help.append("  --%-16s%s\n"
                    .formatted(option.getLongOpt() + " " + option.getArgName(), option.getDescription()));
        }
        return help.toString();
    }

    private static Option option(String name, String argument, String description) {
        Option option = new Option(null, name, true, description);
        option.setArgName(argument);
        return option;
    }

    private static CommandLine commandLine(String... args) {
        try {
            CommandLine line = DefaultParser.builder()
                    .setStripLeadingAndTrailingQuotes(false)
                    .get()
                    .parse(OPTIONS, args);
            if (!line.getArgList().isEmpty()) {
                throw new ParseException(
                        "Unexpected argument: " + line.getArgList().get(0));
            }
            for (Option option : line.getOptions()) {
                if (!option.getLongOpt().equals("dir") && line.getOptionValues(option).length > 1) {
                    throw new ParseException("--" + option.getLongOpt() + " is given twice");
                }
            }
            return line;
        } catch (ParseException e) {
            throw new BenchmarkException(e.getMessage() + ". See --help.", e);
        }
    }

    private static int atLeast(int least, CommandLine line, String option) {
        String value = line.getOptionValue(option);
        if (!value.matches("[0-9]{1,9}") || Integer.parseInt(value) < least) {
            throw new BenchmarkException(
                    "--%s takes a whole number from %d, not '%s'.".formatted(option, least, value));
        }
        return Integer.parseInt(value);
    }

    private static <E extends Enum<E>> Set<E> chosen(CommandLine line, String option, EnumSet<E> all) {
        if (!line.hasOption(option)) {
            return all;
        }
        List<E> choices = new ArrayList<>(all);
        List<String> names =
                all.stream().map(e -> e.name().toLowerCase(Locale.ROOT)).toList();
        List<E> chosen = new ArrayList<>();
        for (String name : line.getOptionValue(option).split(",", -1)) {
            if (!names.contains(name)) {
                throw new BenchmarkException(
                        "--%s takes any of %s, not '%s'.".formatted(option, String.join(",", names), name));
            }
            chosen.add(choices.get(names.indexOf(name)));
        }
        return EnumSet.copyOf(chosen);
    }

    private static List<Path> directories(CommandLine line) {
        String[] names = line.hasOption("dir") ? line.getOptionValues("dir") : new String[] {"/dev/shm", "/var/tmp"};
        List<Path> directories =
                Arrays.stream(names).map(n -> Path.of(n).toAbsolutePath()).toList();
        for (Path directory : directories) {
            if (!Files.isDirectory(directory) || !Files.isWritable(directory)) {
                throw new BenchmarkException(directory + " is not a directory you can write to. Name one with --dir.");
            }
        }
        return directories;
    }

    private static Path jar(CommandLine line, String option, Path otherwise) {
        Path jar = line.hasOption(option) ? Path.of(line.getOptionValue(option)) : otherwise;
        if (!Files.isRegularFile(jar)) {
            throw new BenchmarkException("There is no jar at %s. Name it with --%s.".formatted(jar, option));
        }
        return jar.toAbsolutePath();
    }
}
