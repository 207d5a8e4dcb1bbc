package dev.reprise.bench;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class StepsTest {
    private static final long MS = 1_000_000;

    private static List<Line> at(long... millis) {
        return Arrays.stream(millis).mapToObj(t -> new Line("step", t * MS)).toList();
    }

    @Test
    void speedCountsTheGapsBetweenLines() {
        assertEquals(100, Steps.perSecond(at(500, 510, 520, 530)));
    }

    @Test
    void pauseIsTheLongestGapLessAUsualOne() {
        assertEquals(300 * MS, Steps.pause(at(0, 10, 20, 30, 340, 350), 25 * MS));
    }

    @Test
    void aHiccupBeforeTheSignalIsNotThePause() {
        assertEquals(40 * MS, Steps.pause(at(0, 900, 910, 920, 930, 980, 990), 935 * MS));
    }
}
