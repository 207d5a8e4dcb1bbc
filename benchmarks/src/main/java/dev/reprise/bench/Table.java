package dev.reprise.bench;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;

/** Lays out the medians, with Reprise's ratios to the peer, to the disk and to the solver alone. */
final class Table {
    private final Results results;
    private final String place;

    private Table(Results results, String place) {
        this.results = results;
        this.place = place;
    }

    static String of(Results results) {
        StringBuilder text = new StringBuilder();
        for (String place : results.places()) {
            text.append('\n').append(place).append('\n');
            new Table(results, place).appendTo(text);
        }
        if (results.identical() > 0) {
            text.append(
                    "\nRestored runs that ended bit-identical to the uninterrupted one: " + results.identical() + "\n");
        }
        return text.toString();
    }

    private void appendTo(StringBuilder text) {
        text.append(
                row("medians", List.of(Subject.ALONE.label, Subject.REPRISE.label, Subject.PEER.label), "Reprise has"));
        for (Figure figure : Figure.values()) {
            List<String> cells = new ArrayList<>();
            for (Subject subject : Subject.values()) {
                OptionalDouble median = results.median(place, subject, figure);
                cells.add(median.isPresent() ? figure.format(median.getAsDouble()) : "");
            }
            if (!cells.stream().allMatch(String::isEmpty)) {
                text.append(row(figure.label, cells, String.join(", ", ratios(figure))));
            }
        }
    }

    private static String row(String label, List<String> cells, String ratios) {
        String row = "  %-30s%17s%17s%17s   %s".formatted(label, cells.get(0), cells.get(1), cells.get(2), ratios);
        return row.stripTrailing() + "\n";
    }

    private List<String> ratios(Figure figure) {
        List<String> ratios = new ArrayList<>();
        double ours = results.median(place, Subject.REPRISE, figure).orElse(0);
        if (ours <= 0) {
            return ratios;
        }
        if (figure.unit == Figure.Unit.MILLISECONDS) {
            results.median(place, Subject.PEER, figure)
                    .ifPresent(peer -> ratios.add(format("%.1fx the peer's speed", peer / ours)));
        }
        switch (figure) {
            case STOP_COMMIT, LIVE_COMMIT ->
                alone(Figure.DISK_WRITE)
                        .ifPresent(disk -> ratios.add(format("%.0f%% of the disk's", 100 * disk / ours)));
            case RESTORE ->
                alone(Figure.DISK_READ)
                        .ifPresent(disk -> ratios.add(format("%.0f%% of the disk's", 100 * disk / ours)));
            case SPEED, SPEED_RESTORED ->
                alone(Figure.SPEED)
                        .ifPresent(solver -> ratios.add(format("%.1f%% of the speed alone", 100 * ours / solver)));
            default -> {}
        }
        return ratios;
    }

    private OptionalDouble alone(Figure figure) {
        return results.median(place, Subject.ALONE, figure);
    }

    private static String format(String pattern, double value) {
        return String.format(Locale.ROOT, pattern, value);
    }
}
