package dev.reprise.emulator;

import static dev.reprise.emulator.Gpu.ok;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import jcuda.Pointer;
import org.junit.jupiter.api.Test;

/** Runs a program in a JVM that has only the packaged jar and JCuda's Java classes. */
class AgentJarTest {
    private static final String JAR = "target/reprise-emulator.jar";

    static final class Program {
        private Program() {}

        public static void main(String[] arguments) {
            try (Gpu gpu = new Gpu()) {
                System.out.println(gpu.context);
                System.out.println(gpu.allocate(8 << 20));
                ok(gpu.launch(gpu.tool("report"), 1, null));
            }
        }
    }

    @Test
    void addressesAndHandlesDifferInEveryProcess() throws Exception {
        List<String> first = run("16");
        List<String> second = run("16");
        assertNotEquals(first.get(0), second.get(0));
        assertNotEquals(first.get(1), second.get(1));
    }

    @Test
    void onlyTheProgramAndItsKernelsPrint() throws Exception {
        List<String> lines = run("16");
        assertEquals(
                List.of("-3|    7|ff  |1099511627776|k|text|2.67|1.234500e+03|1e-05|+003.142|%"),
                lines.subList(2, lines.size()));
    }

    @Test
    void theEnvironmentSizesTheDevice() throws Exception {
        assertTrue(run("4").toString().contains("CUDA_ERROR_OUT_OF_MEMORY"));
        assertTrue(run("lots").get(0).contains("REPRISE_EMULATOR_MEMORY_MIB is 'lots'. Set it to a whole number"));
    }

    @Test
    void noClassCanClashWithTheProgramsOwn() throws IOException {
        try (ZipFile jar = new ZipFile(JAR)) {
            assertEquals(
                    List.of(),
                    jar.stream()
                            .map(ZipEntry::getName)
                            .filter(name -> name.endsWith(".class") && !name.startsWith("dev/reprise/"))
                            .toList());
        }
    }

    private static List<String> run(String mebibytes) throws Exception {
        ProcessBuilder builder = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-javaagent:" + JAR,
                "-XX:MaxDirectMemorySize=1m",
                "-cp",
                location(Program.class) + File.pathSeparator + location(Pointer.class),
                Program.class.getName());
        builder.environment().put("REPRISE_EMULATOR_MEMORY_MIB", mebibytes);
        builder.environment().remove("JAVA_TOOL_OPTIONS");
        try (var output = builder.redirectErrorStream(true).start().inputReader()) {
            return output.lines().toList();
        }
    }

    private static Path location(Class<?> type) throws Exception {
        return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI());
    }
}
