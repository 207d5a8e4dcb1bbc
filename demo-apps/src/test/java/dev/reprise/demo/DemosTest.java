package dev.reprise.demo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs the programs on the emulator. Each {@code .expected} file is the same command's output on an H100. */
class DemosTest {
    private record Outcome(int status, String out, String err) {}

    @TempDir
    Path directory;

    @ParameterizedTest
    @CsvSource({"Jacobi, 64K, 20", "Molecules, 16K, 60"})
    void printsWhatItPrintsOnAGpu(String program, String size, String steps) throws Exception {
        Outcome outcome = run(program, size, steps);
        assertEquals(0, outcome.status(), outcome.err());
        try (InputStream expected = getClass().getResourceAsStream(program + ".expected")) {
            assertEquals(new String(expected.readAllBytes(), UTF_8), outcome.out());
        }
    }

    @ParameterizedTest
    @CsvSource({
        "Jacobi, lots, 2, SIZE must be a whole number",
        "Jacobi, 999999G, 1, CUDA_ERROR_OUT_OF_MEMORY while allocating; try a smaller SIZE",
        "Molecules, 200G, 2, SIZE must be at most 128G"
    })
    void aSizeThatCannotBeHadIsExplained(String program, String size, int status, String expected) throws Exception {
        Outcome outcome = run(program, size, "1");
        assertEquals(status, outcome.status(), outcome.err());
        assertEquals("", outcome.out());
        assertTrue(outcome.err().contains(expected), outcome.err());
    }

    private Outcome run(String program, String size, String steps) throws IOException, InterruptedException {
        Path err = directory.resolve("err");
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-javaagent:" + System.getProperty("emulator.jar"),
                        "-cp",
                        System.getProperty("java.class.path"),
                        "dev.reprise.demo." + program,
                        size,
                        steps)
                .redirectError(err.toFile())
                .start();
        String out = new String(process.getInputStream().readAllBytes(), UTF_8);
        return new Outcome(process.waitFor(), out, Files.readString(err));
    }
}
