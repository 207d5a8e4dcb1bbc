package dev.reprise.bench;

import dev.reprise.bench.Timing.Contender;
import dev.reprise.bench.Timing.Shape;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.ToDoubleFunction;

/** The sweep's samples, by cell. */
record Medians(List<Timing> timings) {
    record Cell(String storage, Shape shape, long bytes) {}

    /** The three times of a sample. */
    enum Phase {
        PAUSE("pause"),
        COMMIT("commit"),
        RESTORE("restore");

        final String label;

        Phase(String label) {
            this.label = label;
        }

        ToDoubleFunction<Timing> time() {
            return switch (this) {
                case PAUSE -> Timing::pause;
                case COMMIT -> Timing::commit;
                case RESTORE -> Timing::restore;
            };
        }
    }

    /** In the order in which they were first measured. */
    List<String> storages() {
        return timings.stream().map(Timing::storage).distinct().toList();
    }

    /** Those that have any sample, by shape and then by size. */
    List<Cell> cells(String storage) {
        return timings.stream()
                .filter(timing -> timing.storage().equals(storage))
                .map(timing -> new Cell(storage, timing.shape(), timing.bytes()))
                .distinct()
                .sorted(Comparator.comparing(Cell::shape).thenComparingLong(Cell::bytes))
                .toList();
    }

    OptionalDouble of(Cell cell, Contender contender, Phase phase) {
        double[] values = timings.stream()
                .filter(timing -> timing.contender() == contender
                        && timing.bytes() == cell.bytes
                        && timing.storage().equals(cell.storage)
                        && (timing.shape() == cell.shape || contender == Contender.LIMIT))
                .mapToDouble(phase.time())
                .toArray();
        return values.length == 0 ? OptionalDouble.empty() : OptionalDouble.of(Results.median(values));
    }
}
