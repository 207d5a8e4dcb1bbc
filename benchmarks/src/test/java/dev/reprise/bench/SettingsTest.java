package dev.reprise.bench;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.reprise.bench.Settings.Experiment;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsTest {
    @TempDir
    Path root;

    @BeforeEach
    void build() throws IOException {
        for (String jar : List.of("agent/target/reprise.jar", "demo-apps/target/reprise-demo-apps.jar")) {
            Files.createDirectories(root.resolve(jar).getParent());
            Files.createFile(root.resolve(jar));
        }
    }

    @Test
    void byDefaultBothSidesRunEverythingThreeTimesAtFullSize() {
        Settings settings = Settings.parse(root, "--dir", root.toString());
        assertEquals("16G", settings.size());
        assertEquals("16G", settings.warmUp());
        assertEquals(3, settings.runs());
        assertEquals(Set.of(Subject.REPRISE, Subject.PEER), settings.sides());
        assertEquals(Set.of(Experiment.values()), settings.experiments());
    }

    @Test
    void thePeerAloneNeedsNoAgent() throws IOException {
        Files.delete(root.resolve("agent/target/reprise.jar"));
        Settings settings = Settings.parse(
                root, "--sides=peer", "--measure=pause,disk", "--warm-up=none", "--dir", root.toString());
        assertEquals(Set.of(Subject.PEER), settings.sides());
        assertEquals(Set.of(Experiment.PAUSE, Experiment.DISK), settings.experiments());
        assertNull(settings.warmUp());
    }

    @Test
    void onlyDirectoriesMayBeRepeated() {
        assertEquals(
                List.of(root, root.resolve("agent")),
                Settings.parse(root, "--dir=" + root, "--dir=" + root.resolve("agent"))
                        .directories());
        assertThrows(BenchmarkException.class, () -> Settings.parse(root, "--dir=" + root, "--size=1G", "--size=2G"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "--runs=0 | --runs takes a whole number from 1",
                "--steps=many | --steps takes a whole number from 30",
                "--sides=alone | --sides takes any of reprise,peer",
                "--measure= | --measure takes any of restore,pause,disk",
                "--dir=no-such-place | no-such-place is not a directory",
                "--agent=no.jar | There is no jar at no.jar",
                "--sise=2G | Unrecognized option: --sise",
                "2G | Unexpected argument: 2G"
            })
    void aBadOptionIsNamed(String argument, String expected) {
        String message = assertThrows(
                        BenchmarkException.class, () -> Settings.parse(root, "--dir", root.toString(), argument))
                .getMessage();
        assertTrue(message.contains(expected), message);
    }
}
