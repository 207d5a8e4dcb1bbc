package dev.reprise.bench;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/** One figure, measured several times. */
final class Samples {
    private final List<Double> values = new ArrayList<>();

    void add(double value) {
        values.add(value);
    }

    boolean isEmpty() {
        return values.isEmpty();
    }

    double median() {
        return Results.median(values.stream().mapToDouble(Double::doubleValue).toArray());
    }

    double mean() {
        return values.stream().mapToDouble(Double::doubleValue).average().orElseThrow();
    }

    /** The median, then the least and the greatest, each in the format {@code number}. */
    String format(String number, String unit) {
        String pattern = number + "%s (" + number + " to " + number + ")";
        return String.format(Locale.ROOT, pattern, median(), unit, Collections.min(values), Collections.max(values));
    }
}
