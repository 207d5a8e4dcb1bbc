package dev.reprise.system;

import static dev.reprise.system.Job.NOWHERE;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.reprise.programs.Crowd;
import dev.reprise.programs.Dice;
import dev.reprise.programs.Library;
import dev.reprise.programs.Outside;
import dev.reprise.programs.Reflective;
import dev.reprise.programs.Weak;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The JDK's objects that are more than their fields come back as they were. */
class ObjectsTest extends JobTest {
    @ParameterizedTest
    @ValueSource(strings = {"-XX:+UseG1GC", "-XX:+UseZGC"})
    void referencesAndThreadLocalsKeepWhatIsStillReachable(String collector) throws Exception {
        job.of(Weak.class).withFlags(collector).assertSurvives(1, 2);
    }

    @Test
    void reflectionComesBackAndAMissingOptionalClassIsNoObstacle() throws Exception {
        Path programs = Path.of(Reflective.class.getPackageName().replace('.', '/'));
        Path copy = Files.createDirectories(job.directory.resolve(programs));
        try (Stream<Path> files = Files.list(Job.locationOf(Reflective.class).resolve(programs))) {
            for (Path file : files.toList()) {
                Files.copy(file, copy.resolve(file.getFileName()));
            }
        }
        Files.delete(copy.resolve("Reflective$Absent.class"));

        job.launchedBy("-cp", ".", Reflective.class.getName()).assertSurvives(1, 2);
    }

    @Test
    void theLibrarysObjectsAndReplacedStreamsComeBack() throws Exception {
        job.of(Library.class).assertSurvives(1, 2);
    }

    @Test
    void aLongChainKeepsItsHashesAndInternedStrings() throws Exception {
        job.of(Crowd.class).assertSurvives(1, 2);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            socket | ' is a java.net.Socket'      | close the connection
            child  | ' is a java.lang.ProcessImpl' | wait for the child process
            memory | ' -> Outside$Block.address'   | free it in the beforeCheckpoint
            """)
    void whatLiesOutsideTheJvmIsRefusedUntilItIsReleased(String kind, String end, String remedy) throws Exception {
        Run holding = job.of(Outside.class, kind).start(1).awaitLine(1);
        job.checkpoint(holding).exits(1).said("Outside.HELD -> ArrayList.elementData[0]" + end, remedy);
        holding.close();

        job.start(2).awaitLine(2).suspend();
        assertEquals("3 done\n", job.restore(NOWHERE).exits(0).out());
    }

    @Test
    void everyRestoreOfASnapshotDrawsTheSameUnseededNumbers() throws Exception {
        job.of(Dice.class).suspendAt(1);

        assertEquals(
                job.restore(NOWHERE).exits(0).out(),
                job.restore(NOWHERE).exits(0).out());
    }
}
