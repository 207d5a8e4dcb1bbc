package dev.reprise.suite;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How the programs are launched. {@code emulator} is null on a GPU. */
record Setup(Path agent, @Nullable Path emulator, String classPath) {
    private static final String JAVA =
            Path.of(System.getProperty("java.home"), "bin", "java").toString();

    List<String> alone(Class<?> program, Path directory) {
        return command(program, directory, List.of());
    }

    List<String> underAgent(Class<?> program, Path directory) {
        return command(program, directory, List.of("-javaagent:" + agent + "=dir=ckpt", "-D" + Steps.SWITCH + "=true"));
    }

    List<String> restore() {
        return List.of(JAVA, "-XX:-UsePerfData", "-jar", agent.toString(), "restore", "ckpt");
    }

    private List<String> command(Class<?> program, Path directory, List<String> flags) {
        // JCuda unpacks its natives there, and JVMs that start together would race for one copy.
        List<String> command = new ArrayList<>(List.of(JAVA, "-Djava.io.tmpdir=" + directory.getParent()));
        // JVMs that start together may also warn on stdout that another has their counters' file.
        command.add("-XX:-UsePerfData");
        if (emulator != null) {
            command.addAll(List.of("-XX:TieredStopAtLevel=1", "-javaagent:" + emulator));
        }
        command.addAll(flags);
        command.addAll(List.of("-cp", classPath, program.getName()));
        return command;
    }
}
