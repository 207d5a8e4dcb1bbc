package dev.reprise.bench;

import static dev.reprise.bench.Arguments.option;

import dev.reprise.bench.Medians.Cell;
import dev.reprise.bench.Medians.Phase;
import dev.reprise.bench.Timing.Contender;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.OptionalDouble;
import org.apache.commons.cli.Options;

/** Turns the sweep's data file into a Markdown table and a plot. */
final class SweepReport {
    private static final Options OPTIONS = new Options()
            .addOption(option("data", "FILE", "what 'sweep' wrote (sweep.csv)"))
            .addOption(option("plot", "FILE", "the SVG file to write (sweep.svg)"));

    private SweepReport() {}

    static String help() {
        return Arguments.help(
                "With 'report' first: prints a sweep's medians as a Markdown table, and plots them.", OPTIONS);
    }

    static void run(String... args) throws IOException {
        Arguments line = new Arguments(OPTIONS, args);
        Path data = Path.of(line.text("data", "sweep.csv"));
        Medians medians = new Medians(Files.exists(data) ? Timing.readAll(data) : List.of());
        if (medians.timings().isEmpty()) {
            throw new BenchmarkException("There are no samples in " + data + ". Name a sweep's file with --data.");
        }
        System.out.print(table(medians));
        try {
            SweepPlot.write(medians, Path.of(line.text("plot", "sweep.svg")));
        } catch (NoClassDefFoundError e) {
            throw new BenchmarkException("The plot needs a full JDK and benchmarks/target/lib: use scripts/bench.", e);
        }
    }

    static String table(Medians medians) {
        List<String> heading = new ArrayList<>(List.of("storage", "allocations, data", "size"));
        for (Phase phase : Phase.values()) {
            for (Contender contender : Contender.values()) {
                heading.add(phase.label + ": " + contender.label);
            }
        }
        StringBuilder table = new StringBuilder(row(heading)).append(row(Collections.nCopies(heading.size(), "---")));
        for (String storage : medians.storages()) {
            for (Cell cell : medians.cells(storage)) {
                List<String> row = new ArrayList<>(List.of(storage, cell.shape().label, Sizes.format(cell.bytes())));
                for (Phase phase : Phase.values()) {
                    for (Contender contender : Contender.values()) {
                        OptionalDouble millis = medians.of(cell, contender, phase);
                        row.add(millis.isPresent() ? time(millis.getAsDouble()) : "");
                    }
                }
                table.append(row(row));
            }
        }
        return table.toString();
    }

    private static String row(List<String> cells) {
        return "| " + String.join(" | ", cells) + " |\n";
    }

    private static String time(double millis) {
        return millis < 1000 ? Sizes.digits(millis) + " ms" : Sizes.digits(millis / 1000) + " s";
    }
}
