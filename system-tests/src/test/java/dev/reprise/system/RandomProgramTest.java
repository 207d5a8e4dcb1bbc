package dev.reprise.system;

import dev.reprise.programs.Steps;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Programs that nobody wrote come back exactly. -DrandomPrograms=100 tries more of them. */
class RandomProgramTest extends JobTest {
    private static final int CUTS = 5;

    /** Interpreted, then compiled at once by C1 or by C2. */
    private static final List<String> COMPILERS =
            List.of("-XX:-UseCompiler", "-XX:TieredStopAtLevel=1", "-XX:-TieredCompilation");

    static LongStream seeds() {
        return LongStream.range(0, Long.getLong("randomPrograms", 3));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aRestoredRunPrintsWhatAnUninterruptedOneDoes(long seed) throws Exception {
        Path source = Files.writeString(job.directory.resolve("Generated.java"), new RandomProgram(seed).source());
        String classPath = job.directory + File.pathSeparator + Job.locationOf(Steps.class);
        Tools.run("javac", "-encoding", "UTF-8", "-cp", classPath, source);
        job.launchedBy("-cp", classPath, "Generated")
                .withFlags("-Xcomp", COMPILERS.get((int) (seed % COMPILERS.size())))
                .withFlags("-XX:CompileCommand=quiet", "-XX:CompileCommand=compileonly,Generated*::*");

        int lines = (int) job.uninterruptedOutput().lines().count();

        job.assertSurvives(
                new Random(seed).ints(1, lines).distinct().limit(CUTS).sorted().toArray());
    }
}
