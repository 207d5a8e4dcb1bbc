package dev.reprise.system;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.reprise.programs.Steps;
import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import jcuda.Pointer;

/** A program in a scratch directory, run as a user would run it. Closing it kills whatever still runs. */
final class Job implements AutoCloseable {
    static final Path ROOT = Path.of(System.getProperty("project.root"));
    static final Path AGENT = ROOT.resolve("agent/target/reprise.jar");
    static final Path EMULATOR = ROOT.resolve("emulator/target/reprise-emulator.jar");
    static final String JAVA = System.getProperty("java.home") + "/bin/java";
    static final int NOWHERE = 0;

    final Path directory;
    final Path store;
    final Map<String, String> environment = new HashMap<>(Map.of(
            "LC_ALL",
            "C.UTF-8",
            "REPRISE_SECRET",
            "a secret for the tests alone",
            "AWS_EC2_METADATA_DISABLED",
            "true"));

    /** What goes before {@code java}. */
    final List<String> wrapper = new ArrayList<>();

    private final Path logs;
    private final List<String> flags = new ArrayList<>();
    private final List<Run> runs = new ArrayList<>();
    private List<String> program = List.of();

    Job(Path scratch) throws IOException {
        directory = Files.createDirectory(scratch.toRealPath().resolve("work dir"));
        logs = Files.createDirectory(scratch.resolve("logs"));
        store = directory.resolve("ckpt");
    }

    static Path locationOf(Class<?> type) throws URISyntaxException {
        return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI());
    }

    Job of(Class<?> main, String... arguments) throws URISyntaxException {
        String classPath = locationOf(main) + File.pathSeparator + locationOf(Pointer.class);
        return launchedBy(Stream.concat(Stream.of("-cp", classPath, main.getName()), Stream.of(arguments))
                .toArray(String[]::new));
    }

    Job launchedBy(String... arguments) {
        program = List.of(arguments);
        return this;
    }

    Job withFlags(String... more) {
        flags.addAll(List.of(more));
        return this;
    }

    Job onEmulator() {
        return withFlags("-javaagent:" + EMULATOR);
    }

    Run withoutAgent(int holdAt) throws IOException {
        return java(
                holdAt,
                directory,
                Stream.concat(flags.stream(), program.stream()).toList());
    }

    String uninterruptedOutput() throws Exception {
        return withoutAgent(NOWHERE).exits(0).out();
    }

    Run start(int holdAt) throws IOException {
        return start("dir=ckpt", holdAt);
    }

    Run start(String options, int holdAt) throws IOException {
        List<String> arguments = new ArrayList<>(flags);
        arguments.add("-javaagent:" + AGENT + "=" + options);
        arguments.addAll(program);
        return java(holdAt, directory, arguments);
    }

    Run restore(int holdAt) throws IOException {
        return command(holdAt, "restore", store.toString());
    }

    /** Runs the command line, in another directory than the job's. */
    Run command(int holdAt, String... arguments) throws IOException {
        List<String> all = new ArrayList<>(List.of("-jar", AGENT.toString()));
        all.addAll(List.of(arguments));
        return java(holdAt, logs, all);
    }

    /** As on a new node. */
    Run restoreAfterLoss(int holdAt, String... flags) throws IOException {
        erase(store);
        return command(
                holdAt,
                Stream.concat(Stream.of("restore", store.toString()), Stream.of(flags))
                        .toArray(String[]::new));
    }

    static void erase(Path directory) throws IOException {
        if (Files.exists(directory)) {
            try (Stream<Path> all = Files.walk(directory)) {
                for (Path path : all.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(path);
                }
            }
        }
    }

    Run checkpoint(Run run) throws IOException {
        return command(NOWHERE, "checkpoint", Long.toString(run.pid()));
    }

    /** Stops the job at each of these lines, and returns all that it printed meanwhile. */
    String suspendAt(int... lines) throws Exception {
        StringBuilder output = new StringBuilder();
        for (int line : lines) {
            Run run = Files.exists(store) ? restore(line) : start(line);
            output.append(run.awaitLine(line).suspend().out());
        }
        return output.toString();
    }

    void assertSurvives(int... lines) throws Exception {
        String expected = uninterruptedOutput();
        assertEquals(expected, suspendAt(lines) + restore(NOWHERE).exits(0).out());
    }

    /** Whether this machine lets a command run under that one. */
    boolean canWrap(List<String> command) throws InterruptedException {
        try {
            return new ProcessBuilder(Stream.concat(command.stream(), Stream.of("true"))
                                    .toList())
                            .start()
                            .waitFor()
                    == 0;
        } catch (IOException e) {
            return false;
        }
    }

    /** Oldest first. */
    List<Path> snapshots() throws IOException {
        try (Stream<Path> entries = Files.list(store)) {
            return entries.filter(entry -> entry.getFileName().toString().startsWith("snapshot-"))
                    .sorted()
                    .toList();
        }
    }

    @Override
    public void close() {
        runs.forEach(Run::close);
    }

    private Run java(int holdAt, Path where, List<String> arguments) throws IOException {
        List<String> command = new ArrayList<>(wrapper);
        command.add(JAVA);
        command.addAll(arguments);
        return run(command, where, holdAt);
    }

    /** Any command, which ends with the job. */
    Run run(List<String> command) throws IOException {
        return run(command, logs, NOWHERE);
    }

    private Run run(List<String> command, Path where, int holdAt) throws IOException {
        Map<String, String> variables = new HashMap<>(environment);
        variables.put(Steps.HOLD_AT, Integer.toString(holdAt));
        Run run = new Run(command, where, logs, variables);
        runs.add(run);
        return run;
    }
}
