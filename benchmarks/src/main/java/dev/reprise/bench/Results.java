package dev.reprise.bench;

import java.io.PrintStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;

/** The samples taken so far. Each is printed as it comes, in case the benchmark is cut short. */
final class Results {
    private record Key(String place, Subject subject, Figure figure) {}

    private final Map<Key, List<Double>> samples = new LinkedHashMap<>();
    private final PrintStream progress;
    private int identical;

    Results(PrintStream progress) {
        this.progress = progress;
    }

    void add(String place, Subject subject, Figure figure, double value) {
        samples.computeIfAbsent(new Key(place, subject, figure), key -> new ArrayList<>())
                .add(value);
        progress.println("  " + place + ", " + subject.label + ": " + figure.label + " " + figure.format(value));
    }

    /** Notes a restored run that ended bit-identical to the uninterrupted one. */
    void addIdentical(String place, Subject subject) {
        identical++;
        progress.println("  " + place + ", " + subject.label + ": ends bit-identical");
    }

    int identical() {
        return identical;
    }

    List<String> places() {
        return samples.keySet().stream().map(Key::place).distinct().toList();
    }

    OptionalDouble median(String place, Subject subject, Figure figure) {
        List<Double> values = samples.get(new Key(place, subject, figure));
        return values == null
                ? OptionalDouble.empty()
                : OptionalDouble.of(
                        median(values.stream().mapToDouble(Double::doubleValue).toArray()));
    }

    static double median(double[] values) {
        double[] sorted = values.clone();
        Arrays.sort(sorted);
        return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }
}
