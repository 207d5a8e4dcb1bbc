package dev.reprise.system;

import dev.reprise.programs.Weak;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The JDK's objects that are more than their fields come back as they were. */
class ObjectsTest extends JobTest {
    @ParameterizedTest
    @ValueSource(strings = {"-XX:+UseG1GC", "-XX:+UseZGC"})
    void referencesAndThreadLocalsKeepWhatIsStillReachable(String collector) throws Exception {
        job.of(Weak.class).withFlags(collector).assertSurvives(1, 2);
    }
}
