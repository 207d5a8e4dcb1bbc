package dev.reprise.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Starts the programs of the demos' jar, with their output in the directory {@code logs}. */
record Demos(Path jar, @Nullable Path emulator, Path logs) {
    /** The steps of a job that is killed when it has shown enough. */
    static final int ENDLESS = Integer.MAX_VALUE;

    static List<String> flags(Map<String, ?> systemProperties) {
        return systemProperties.entrySet().stream()
                .map(property -> "-D" + property.getKey() + "=" + property.getValue())
                .toList();
    }

    /** The JVM's options that give a program its device. */
    List<String> deviceOptions() {
        return emulator == null ? List.of() : List.of("-javaagent:" + emulator);
    }

    Job solver(List<String> jvmOptions, String size, int steps) throws IOException {
        return start(jvmOptions, "Jacobi", size, Integer.toString(steps));
    }

    Job start(List<String> jvmOptions, String program, String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(Host.JAVA));
        command.addAll(deviceOptions());
        command.addAll(jvmOptions);
        command.addAll(List.of("-cp", jar.toString(), "dev.reprise.demo." + program));
        command.addAll(List.of(arguments));
        return new Job(logs, command);
    }
}
