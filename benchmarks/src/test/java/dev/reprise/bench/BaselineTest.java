package dev.reprise.bench;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class BaselineTest {
    private static final String HEADING = "Jacobi: 1751 x 1751 x 1751 cells, 64422813012 bytes";
    private final Baseline baseline = new Baseline(lines(HEADING, "step 1", "step 2", "checksum aa"), 0);

    private static List<Line> lines(String... texts) {
        return Arrays.stream(texts).map(t -> new Line(t, System.nanoTime())).toList();
    }

    private String difference(String... texts) {
        return assertThrows(BenchmarkException.class, () -> baseline.requireSame(lines(texts)))
                .getMessage()
                .replace("The restored run differs from the uninterrupted one: ", "");
    }

    @Test
    void readsTheSizeAndTheStepsFromTheOutput() {
        assertEquals(64_422_813_012L, baseline.deviceBytes());
        assertEquals(2, baseline.steps());
    }

    @Test
    void theSameTextAtOtherTimesIsIdentical() {
        assertDoesNotThrow(() -> baseline.requireSame(lines(HEADING, "step 1", "step 2", "checksum aa")));
    }

    @Test
    void aWrongChecksumARepeatedStepAndAnEarlyEndEachFail() {
        assertEquals(
                "line 4 is 'checksum ab', not 'checksum aa'.", difference(HEADING, "step 1", "step 2", "checksum ab"));
        assertEquals("line 3 is 'step 1', not 'step 2'.", difference(HEADING, "step 1", "step 1", "step 2"));
        assertEquals("line 4 is the end, not 'checksum aa'.", difference(HEADING, "step 1", "step 2"));
    }
}
