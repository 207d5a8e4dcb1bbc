package dev.reprise.system;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Checkpoints taken at random, while two threads rewrite memory through four streams. */
class StressTest {
    @ParameterizedTest
    @ValueSource(strings = {"--seed 1", "--seed 2 --spare 4M"})
    void everySnapshotRestoresExactly(String options, @TempDir Path directory) throws Exception {
        List<String> command = new ArrayList<>(List.of(
                Job.JAVA,
                "-jar",
                Job.ROOT.resolve("benchmarks/target/reprise-benchmarks.jar").toString(),
                "stress",
                "--emulator",
                Job.ROOT.resolve("emulator/target/reprise-emulator.jar").toString()));
        command.addAll(List.of(("--checkpoints 3 --size 8M --arrays 8M --dir . " + options).split(" ")));
        Map<String, String> environment =
                Map.of("REPRISE_EMULATOR_MEMORY_MIB", "20", "JAVA_TOOL_OPTIONS", "-XX:TieredStopAtLevel=1");
        try (Run run = new Run(command, directory, directory, environment)) {
            String out = run.exits(0).out();
            assertTrue(out.contains("3 of 3 snapshots restored exactly"), out);
        }
    }
}
