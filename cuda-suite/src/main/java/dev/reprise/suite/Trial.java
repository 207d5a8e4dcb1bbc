package dev.reprise.suite;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** One program's runs, which must all print the same: alone, carrying on at each cut, and restored at each cut. */
final class Trial {
    private final Setup setup;
    private final Class<?> program;
    private final Needs needs;
    private final Path directory;

    Trial(Setup setup, Class<?> program, Needs needs, Path scratch) {
        this.setup = setup;
        this.program = program;
        this.needs = needs;
        directory = scratch.resolve(program.getSimpleName());
    }

    /** Keeps what the program prints alone, as the GPU's word on it. */
    void record(Path records) throws IOException, InterruptedException {
        Files.writeString(Files.createDirectories(records).resolve(recordName()), runAlone());
    }

    /** Leaves the last run suspended at its first cut. */
    void begin() throws IOException, InterruptedException {
        String alone = runAlone();
        try (InputStream record = program.getResourceAsStream(recordName())) {
            if (record != null) {
                compare(new String(record.readAllBytes(), UTF_8), "the GPU's record", alone, "the run alone");
            }
        }
        Run carriedOn = run("carried-on");
        carriedOn.start(setup.underAgent(program, directory.resolve("carried-on")), "USR1");
        compare(alone, "the run alone", carriedOn.output(), "the one that carried on");
        if (!run("restored").start(setup.underAgent(program, directory.resolve("restored")), "TERM")) {
            throw new Failure("it has no cut");
        }
    }

    /** Returns how many restores that took. */
    int finish() throws IOException, InterruptedException {
        Run restored = new Run(directory.resolve("restored"), needs.devices() - needs.lostDevices());
        int restores = 1;
        while (restored.start(setup.restore(), "TERM")) {
            restores++;
        }
        compare(run("alone").output(), "the run alone", restored.output(), "the restored one");
        return restores;
    }

    private String runAlone() throws IOException, InterruptedException {
        Run alone = run("alone");
        if (!Files.exists(directory.resolve("alone.out"))) {
            alone.start(setup.alone(program, directory.resolve("alone")), "USR1");
        }
        return alone.output();
    }

    private Run run(String name) throws IOException {
        return new Run(directory.resolve(name), needs.devices());
    }

    private String recordName() {
        return program.getSimpleName() + ".expected";
    }

    private static void compare(String first, String firstName, String second, String secondName) {
        List<String> expected = first.lines().toList();
        List<String> actual = second.lines().toList();
        StringBuilder differences = new StringBuilder();
        for (int i = 0; i < Math.max(expected.size(), actual.size()); i++) {
            String left = i < expected.size() ? expected.get(i) : "(nothing)";
            String right = i < actual.size() ? actual.get(i) : "(nothing)";
            if (!left.equals(right) && differences.length() < 2000) {
                differences.append("\n    < ").append(left).append("\n    > ").append(right);
            }
        }
        if (!differences.isEmpty()) {
            throw new Failure(firstName + " (<) and " + secondName + " (>) differ:" + differences);
        }
    }
}
