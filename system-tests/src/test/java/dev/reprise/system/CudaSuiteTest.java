package dev.reprise.system;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.api.parallel.Isolated;

/** Each kind of CUDA resource survives on the emulator, which prints what a GPU did. */
@Isolated("The suite uses all cores")
@Execution(ExecutionMode.SAME_THREAD)
class CudaSuiteTest {
    private static final Path BUILT = Job.ROOT.resolve("cuda-suite/target");

    private static void assertPasses(String... arguments) throws Exception {
        List<String> command = new ArrayList<>(List.of(
                Job.JAVA, "-jar", BUILT.resolve("reprise-cuda-suite.jar").toString()));
        command.addAll(List.of(arguments));
        Process suite = new ProcessBuilder(command).redirectErrorStream(true).start();
        List<String> lines = suite.inputReader().lines().toList();
        assertEquals(0, suite.waitFor(), String.join("\n", lines));
        assertTrue(lines.contains("MixedApis: passed, with 2 restores"), lines.toString());
    }

    @Test
    void everyProgramPasses() throws Exception {
        assertPasses();
    }

    @Test
    void anOlderJcudaWorksToo() throws Exception {
        String jars = Job.ROOT.resolve("gpu/target/jcuda/old") + "/*";
        assertPasses("--jcuda", jars, "MixedApis", "ContextStacks");
    }
}
