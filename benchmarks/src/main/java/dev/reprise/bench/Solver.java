package dev.reprise.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Starts the Jacobi demo, with its output in the directory {@code logs}. */
record Solver(Path demos, @Nullable Path emulator, Path logs) {
    /** The steps of a job that is killed when it has shown enough. */
    static final int ENDLESS = Integer.MAX_VALUE;

    Job start(List<String> jvmOptions, String size, int steps) throws IOException {
        List<String> command = new ArrayList<>(List.of(Host.JAVA));
        if (emulator != null) {
            command.add("-javaagent:" + emulator);
        }
        command.addAll(jvmOptions);
        command.addAll(List.of("-cp", demos.toString(), "dev.reprise.demo.Jacobi", size, Integer.toString(steps)));
        return new Job(logs, command);
    }
}
