package dev.reprise.system;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.api.parallel.Isolated;

/** The demo and the benchmarks run to their end without a GPU. */
@Isolated("The scripts size a run by a trial, which other tests' load would mislead")
@Execution(ExecutionMode.SAME_THREAD)
class ScriptsTest {
    @TempDir
    Path root;

    /** With the jars but no sources, so that a script finds nothing to build. */
    @BeforeEach
    void copyScripts() throws Exception {
        for (String place : List.of(
                "scripts",
                "agent/target",
                "emulator/target",
                "demo-apps/target",
                "demo-apps/target/lib",
                "cuda-suite/target",
                "benchmarks/target")) {
            Path copy = Files.createDirectories(root.resolve(place));
            try (Stream<Path> files = Files.list(Job.ROOT.resolve(place))) {
                for (Path file : files.filter(Files::isRegularFile).toList()) {
                    Files.copy(file, copy.resolve(file.getFileName()), StandardCopyOption.COPY_ATTRIBUTES);
                }
            }
        }
    }

    private void assertPrints(String commandLine, String... texts) throws Exception {
        List<String> command = new ArrayList<>(List.of(commandLine.split(" ")));
        command.set(0, root.resolve(command.get(0)).toString());
        Map<String, String> environment =
                Map.of("JAVA_HOME", System.getProperty("java.home"), "CUDA_VISIBLE_DEVICES", "");
        try (Run run = new Run(command, root, root, environment)) {
            String out = run.exits(0).out();
            for (String text : texts) {
                assertTrue(out.contains(text), out);
            }
        }
    }

    @Test
    void theDemoRestoresTheSolverOnTheEmulator() throws Exception {
        assertPrints("scripts/demo", "Using the emulator", "Identical. Stopped at step");
    }

    @Test
    void theGpuBenchmarkRunsOnTheEmulator() throws Exception {
        assertPrints(
                "scripts/bench --emulator emulator/target/reprise-emulator.jar --size 512K --runs 1 --warm-up none"
                        + " --steps 900 --dir . --measure restore,pause",
                "restore to first step",
                "signal to commit, carrying on",
                "bit-identical to the uninterrupted one: 1");
    }

    @Test
    void theJavaBenchmarkReportsEachKindOfFigure() throws Exception {
        assertPrints(
                "scripts/bench java --runs 1 --dir . --measure queues,start,objects",
                "after a restore",
                "the agent adds",
                "5000000 objects captured at");
    }
}
