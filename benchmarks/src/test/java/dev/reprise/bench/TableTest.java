package dev.reprise.bench;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.OutputStream;
import java.io.PrintStream;
import java.util.List;
import org.junit.jupiter.api.Test;

class TableTest {
    private final Results results = new Results(new PrintStream(OutputStream.nullOutputStream()));

    private void add(Subject subject, Figure figure, double... values) {
        for (double value : values) {
            results.add("disk", subject, figure, value);
        }
    }

    private List<String> rows() {
        return Table.of(results)
                .lines()
                .skip(3)
                .map(row -> row.strip().replaceAll(" {2,}", " | "))
                .toList();
    }

    @Test
    void showsMediansWithTheirRatios() {
        add(Subject.REPRISE, Figure.STOP_COMMIT, 9000e6, 500e6, 400e6);
        add(Subject.PEER, Figure.STOP_COMMIT, 9000e6, 11000e6);
        add(Subject.ALONE, Figure.DISK_WRITE, 450e6);
        add(Subject.REPRISE, Figure.RESTORE, 400e6);
        add(Subject.ALONE, Figure.DISK_READ, 300e6);
        add(Subject.ALONE, Figure.SPEED, 200);
        add(Subject.REPRISE, Figure.SPEED_RESTORED, 199);
        assertEquals(
                List.of(
                        "signal to commit, stopping | 500.0 ms | 10000.0 ms | 20.0x the peer's speed, 90% of the disk's",
                        "restore to first step | 400.0 ms | 75% of the disk's",
                        "direct write and sync | 450.0 ms",
                        "direct read | 300.0 ms",
                        "speed before a checkpoint | 200.0 steps/s",
                        "speed after a restore | 199.0 steps/s | 99.5% of the speed alone"),
                rows());
    }

    @Test
    void aPauseTooShortToSeeHasNoRatio() {
        add(Subject.REPRISE, Figure.PAUSE, 0);
        add(Subject.PEER, Figure.PAUSE, 3000e6);
        assertEquals(List.of("pause | 0.00 ms | 3000.0 ms"), rows());
    }
}
