package dev.reprise.gpu.forked;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertLinesMatch;

import dev.reprise.gpu.DirectoryStore;
import dev.reprise.gpu.Gpu;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Real JCuda on the emulator: a capture in one process, and a restore in another. */
class EmulatedGpuTest {
    private static Path agent;

    @TempDir
    Path snapshot;

    private final List<String> options = new ArrayList<>();
    private final Map<String, String> environment = new HashMap<>();

    @BeforeAll
    static void packAgent(@TempDir Path directory) throws Exception {
        Manifest manifest = new Manifest();
        manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
        manifest.getMainAttributes().putValue("Premain-Class", Harness.class.getName());
        manifest.getMainAttributes().putValue("Can-Retransform-Classes", "true");
        agent = directory.resolve("harness.jar");
        new JarOutputStream(Files.newOutputStream(agent), manifest).close();
    }

    /** The mode {@code run} is without Reprise. */
    private List<String> fork(String mode, Class<? extends Scenario> scenario) throws Exception {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-javaagent:" + System.getProperty("emulator.jar")));
        if (!mode.equals("run")) {
            command.add("-javaagent:" + agent);
        }
        command.addAll(options);
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), Harness.class.getName()));
        command.addAll(List.of(mode, scenario.getName(), snapshot.toString()));
        Path errors = agent.resolveSibling("stderr");
        ProcessBuilder builder = new ProcessBuilder(command).redirectError(errors.toFile());
        builder.environment().putAll(environment);
        Process process = builder.start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertEquals(0, process.waitFor(), output + Files.readString(errors));
        return output.lines().toList();
    }

    @ParameterizedTest
    @ValueSource(classes = {Resources.class, Memory.class, Primary.class, Released.class, TwoDevices.class})
    void aProgramDoesTheSameAloneAndAcrossTwoRestores(Class<? extends Scenario> scenario) throws Exception {
        environment.put("REPRISE_EMULATOR_DEVICES", "2");
        List<String> alone = fork("run", scenario);

        assertFalse(alone.isEmpty());
        assertEquals(alone, fork("checkpoint", scenario));
        assertEquals(alone, fork("restore", scenario));
        assertEquals(alone, fork("restore", scenario));
    }

    @Test
    void aMillionAllocateAndFreePairsAddNothingToASnapshot() throws Exception {
        options.add("-Dpairs=0");
        fork("checkpoint", Pairs.class);
        Map<String, Long> afterNone = sizes();
        options.add("-Dpairs=1000000");
        fork("checkpoint", Pairs.class);

        assertEquals(64, afterNone.get("gpu-memory-200000000000"));
        assertEquals(afterNone, sizes());
    }

    @Test
    void theJournalFollowsTheLiveHandlesAndNotTheNumberOfCalls() throws Exception {
        assertEquals(List.of("unused: 0", "in use: true", "added: 0"), fork("checkpoint", Settings.class));
    }

    @Test
    void theKernelDigestsAndCopiesAsTheEmulatorsStandInDoes() throws Exception {
        assertEquals(
                List.of(
                        "same digests: true",
                        "same copies: true",
                        "sum: c07c4da2439978c6",
                        "pattern: 807060504030201",
                        "tags: [40000, 0, 100040000, 40000, 40000]"),
                fork("run", Scanning.class));
    }

    @Test
    void aRestoreSaysWhatTheMachineLacks() throws Exception {
        environment.put("REPRISE_EMULATOR_DEVICES", "2");
        fork("checkpoint", TwoDevices.class);

        environment.put("REPRISE_EMULATOR_MEMORY_MIB", "8");
        assertLinesMatch(
                List.of("The program needs 12 MiB on GPU 1 .*, which has \\d MiB free\\..*"),
                fork("restore", TwoDevices.class));
        environment.put("REPRISE_EMULATOR_DEVICES", "1");
        assertLinesMatch(
                List.of("The program uses 2 GPUs, but CUDA sees only 1 here\\..*"), fork("restore", TwoDevices.class));
    }

    @Test
    void everyDriverCallStartsWithASafePoint() throws Exception {
        assertEquals(List.of("hundreds stopped: true"), fork("checkpoint", Polls.class));
        assertFalse(Gpu.hasState(new DirectoryStore(snapshot)), "it never initialised CUDA");
    }

    private Map<String, Long> sizes() {
        Map<String, Long> sizes = new TreeMap<>();
        for (File file : snapshot.toFile().listFiles()) {
            sizes.put(file.getName(), file.length());
        }
        return sizes;
    }
}
