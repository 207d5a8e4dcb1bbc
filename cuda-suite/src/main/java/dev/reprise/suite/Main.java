package dev.reprise.suite;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.DefaultParser;
import org.apache.commons.cli.Options;
import org.apache.commons.cli.ParseException;

/** The suite's command line. */
public final class Main {
    private static final String HELP = """
            Runs each of the suite's programs, or those named, alone and cut by checkpoints, and compares what they print.

              --gpu           on the GPU, not on the emulator
              --jobs N        programs at a time (half the cores, and at least 2)
              --jcuda JARS    the class path of another version of JCuda
              --record DIR    first write there what each program prints alone
              --leave DIR     leave each program suspended there, at its first cut
              --finish DIR    finish those, for instance on another machine
              --agent JAR     reprise.jar (the build's)
              --emulator JAR  reprise-emulator.jar (the build's)
            """;

    private static final int USAGE_ERROR = 2;

    private final CommandLine line;
    private final Path jar;
    private final Setup setup;

    private Main(String[] args) throws Exception {
        Options options = new Options().addOption(null, "gpu", false, "").addOption(null, "help", false, "");
        for (String name : List.of("jobs", "jcuda", "record", "leave", "finish", "agent", "emulator")) {
            options.addOption(null, name, true, "");
        }
        line = new DefaultParser().parse(options, args);
        jar = Path.of(
                Main.class.getProtectionDomain().getCodeSource().getLocation().toURI());
        setup = new Setup(
                jar("agent", "agent/target/reprise.jar"),
                line.hasOption("gpu") ? null : jar("emulator", "emulator/target/reprise-emulator.jar"),
                line.hasOption("jcuda") ? line.getOptionValue("jcuda") + File.pathSeparator + jar : jar.toString());
    }

    public static void main(String[] args) throws Exception {
        try {
            if (List.of(args).contains("--help")) {
                System.out.print(HELP);
            } else {
                System.exit(new Main(args).run() ? 0 : 1);
            }
        } catch (ParseException | IllegalArgumentException e) {
            System.err.println(e.getMessage() + ". See --help.");
            System.exit(USAGE_ERROR);
        }
    }

    private boolean run() throws Exception {
        List<Class<?>> programs = Catalogue.chosen(jar, line.getArgList());
        String kept = line.getOptionValue("leave", line.getOptionValue("finish"));
        Path scratch = (kept != null ? Path.of(kept) : Files.createTempDirectory("reprise-suite")).toAbsolutePath();
        int cores = Runtime.getRuntime().availableProcessors();
        ExecutorService pool = Executors.newFixedThreadPool(
                line.hasOption("jobs") ? Integer.parseInt(line.getOptionValue("jobs")) : Math.max(2, cores / 2));
        List<Future<Boolean>> outcomes = new ArrayList<>();
        for (Class<?> program : programs) {
            outcomes.add(pool.submit(() -> passes(program, scratch)));
        }
        int failed = 0;
        for (Future<Boolean> outcome : outcomes) {
            failed += outcome.get() ? 0 : 1;
        }
        System.out.println(failed == 0 ? "None failed." : failed + " failed. Their files are in " + scratch);
        if (failed == 0 && kept == null) {
            try (Stream<Path> files = Files.walk(scratch)) {
                files.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
            }
        }
        return failed == 0;
    }

    private boolean passes(Class<?> program, Path scratch) throws InterruptedException {
        try {
            System.out.println(program.getSimpleName() + ": " + outcome(program, scratch));
            return true;
        } catch (Failure | IOException e) {
            System.out.println(program.getSimpleName() + ": FAILED: " + e.getMessage());
            return false;
        }
    }

    private String outcome(Class<?> program, Path scratch) throws IOException, InterruptedException {
        Needs needs = Catalogue.needsOf(program);
        if (setup.emulator() == null ? needs.devices() > 1 : needs.gpu()) {
            return "skipped, as it runs only on " + (needs.gpu() ? "a GPU" : "the emulator");
        } else if (needs.ownJcuda() && line.hasOption("jcuda")) {
            return "skipped, as it runs only with the build's JCuda";
        }
        Trial trial = new Trial(setup, program, needs, scratch);
        if (line.hasOption("record")) {
            trial.record(Path.of(line.getOptionValue("record")));
        }
        if (!line.hasOption("finish")) {
            trial.begin();
        }
        return line.hasOption("leave") ? "suspended" : "passed, with " + trial.finish() + " restores";
    }

    private Path jar(String option, String built) {
        Path path = line.hasOption(option) ? Path.of(line.getOptionValue(option)) : jar.resolve("../../../" + built);
        if (!Files.isRegularFile(path.normalize())) {
            throw new IllegalArgumentException("There is no jar at " + path.normalize() + ". Name it with --" + option);
        }
        return path.toAbsolutePath().normalize();
    }
}
