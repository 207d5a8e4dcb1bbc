package dev.reprise.bench;

import java.io.IOException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** An uninterrupted run with no checkpointing, which the other runs are held to. */
record Baseline(List<Line> output, long peakMemory) {
    private static final Pattern BYTES = Pattern.compile("(\\d+) bytes$");

    static Baseline run(Demos demos, String size, int steps) throws IOException {
        try (Job job = demos.solver(List.of(), size, steps)) {
            if (job.awaitExit() != 0) {
                throw job.failure("failed");
            }
            return new Baseline(job.output(), job.peakMemory());
        }
    }

    int steps() {
        return output.size() - 2;
    }

    double speed() {
        return Steps.perSecond(output.subList(1, steps() + 1));
    }

    long deviceBytes() {
        Matcher bytes = BYTES.matcher(output.get(0).text());
        if (!bytes.find()) {
            throw new BenchmarkException(
                    "The solver's first line gives no size: " + output.get(0).text());
        }
        return Long.parseLong(bytes.group(1));
    }

    /** Compares every step's result, and the final checksum of the device's memory. */
    void requireSame(List<Line> other) {
        for (int i = 0; i < Math.max(output.size(), other.size()); i++) {
            if (!text(output, i).equals(text(other, i))) {
                throw new BenchmarkException(
                        "The restored run differs from the uninterrupted one: line %d is %s, not %s."
                                .formatted(i + 1, text(other, i), text(output, i)));
            }
        }
    }

    private static String text(List<Line> lines, int index) {
        return index < lines.size() ? "'" + lines.get(index).text() + "'" : "the end";
    }
}
