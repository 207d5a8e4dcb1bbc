package dev.reprise.bench;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Starts the programs that need no GPU, with their output in the directory {@code logs}. */
record Programs(String classPath, Path logs, RepriseSide reprise) {
    /** Faster polling would compete with the program that is being measured. */
    private static final Duration POLL = Duration.ofMillis(1);

    Programs with(Path library) {
        return new Programs(classPath + File.pathSeparator + library, logs, reprise);
    }

    Job start(List<String> jvmOptions, Class<?> main, String... arguments) throws IOException {
        return start(command(jvmOptions, main, arguments));
    }

    Job start(List<String> command) throws IOException {
        return new Job(logs, command, POLL);
    }

    List<String> command(List<String> jvmOptions, Class<?> main, String... arguments) {
        List<String> command = new ArrayList<>(List.of(Host.JAVA));
        command.addAll(jvmOptions);
        command.addAll(List.of("-cp", classPath, main.getName()));
        command.addAll(List.of(arguments));
        return command;
    }
}
