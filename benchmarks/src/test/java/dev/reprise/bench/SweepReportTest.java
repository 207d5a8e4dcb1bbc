package dev.reprise.bench;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.reprise.bench.Timing.Contender;
import dev.reprise.bench.Timing.Shape;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SweepReportTest {
    @TempDir
    Path directory;

    @Test
    void theTableHasEachCellsMediansBesideTheLimitForItsSize() throws IOException {
        Path data = directory.resolve("sweep.csv");
        Timing.appendHeading(data, List.of("GPU: none"));
        for (double pause : new double[] {1, 2, 90}) {
            new Timing(1 << 30, "tmpfs", Shape.MANY_SPARSE, Contender.REPRISE, pause, 20, 3456).appendTo(data);
        }
        new Timing(1 << 30, "tmpfs", Shape.DENSE, Contender.LIMIT, 0.5, 10, 11).appendTo(data);

        List<String> table =
                SweepReport.table(new Medians(Timing.readAll(data))).lines().toList();

        assertEquals(
                "| tmpfs | many, sparse | 1 GiB |  | 2 ms | 0.5 ms |  | 20 ms | 10 ms |  | 3.46 s | 11 ms |",
                table.get(table.size() - 1));
    }

    @Test
    void aLineThatIsCutShortIsNamed() throws IOException {
        Path data = Files.writeString(directory.resolve("sweep.csv"), "1024,tmpfs,dense,peer,1.0");
        String message = assertThrows(BenchmarkException.class, () -> Timing.readAll(data))
                .getMessage();
        assertTrue(message.endsWith(": 1024,tmpfs,dense,peer,1.0"), message);
    }
}
