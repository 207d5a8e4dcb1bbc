package dev.reprise.agent;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;

import dev.reprise.agent.job.Options;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class PeriodTest {
    private static double seconds(String options, long pauseMillis, long commitMillis) {
        Period period = new Period(Options.defaults().with(options));
        period.measured(Duration.ofMillis(pauseMillis), Duration.ofMillis(commitMillis));
        return period.next().toMillis() / 1000.0;
    }

    @Test
    void anAutomaticIntervalIsNearYoungsEstimate() {
        assertEquals(Math.sqrt(2 * 0.02 * 86_400), seconds("interval=auto", 20, 20), 0.1);
        assertEquals(Math.sqrt(2 * 2.0 * 3600), seconds("interval=AUTO,mtbf=1h", 2000, 2000), 2);
    }

    @Test
    void writingTakesAFifthOfTheTimeAtMost() {
        assertEquals(120, seconds("interval=auto,mtbf=1h", 20, 30_000));
    }

    @Test
    void otherIntervalsAreAsGiven() {
        assertEquals(600, seconds("interval=10m,mtbf=1h", 20, 30_000));
        assertNull(new Period(Options.defaults().with("interval=auto").with("interval=off")).next());
    }
}
