package dev.reprise.bench;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** One sample of the sweep, and a line of its data file. Times are in milliseconds. */
record Timing(
        long bytes, String storage, Shape shape, Contender contender, double pause, double commit, double restore) {
    private static final String COMMENT = "# ";
    private static final String COLUMNS = "bytes,storage,shape,side,pause,commit,restore";

    /** Whose times they are. The limit's are those of the bare copies, and stand for every shape. */
    enum Contender {
        PEER("peer"),
        REPRISE("Reprise"),
        LIMIT("limit");

        final String label;

        Contender(String label) {
            this.label = label;
        }
    }

    /** How the memory is allocated, and what it holds. */
    enum Shape {
        DENSE("few, dense", false, false),
        SPARSE("few, sparse", false, true),
        MANY_DENSE("many, dense", true, false),
        MANY_SPARSE("many, sparse", true, true);

        final String label;
        final boolean isMany;
        final boolean isSparse;

        Shape(String label, boolean isMany, boolean isSparse) {
            this.label = label;
            this.isMany = isMany;
            this.isSparse = isSparse;
        }
    }

    /** Starts a run's part of the file. */
    static void appendHeading(Path file, List<String> platform) throws IOException {
        List<String> lines = new ArrayList<>(platform);
        lines.add(COLUMNS);
        Files.write(file, lines.stream().map(line -> COMMENT + line).toList(), CREATE, APPEND);
    }

    static List<Timing> readAll(Path file) throws IOException {
        List<Timing> timings = new ArrayList<>();
        for (String line : Files.readAllLines(file)) {
            if (!line.isBlank() && !line.startsWith(COMMENT)) {
                timings.add(parse(line.strip(), file));
            }
        }
        return timings;
    }

    void appendTo(Path file) throws IOException {
        Files.write(file, List.of(line()), CREATE, APPEND);
    }

    String line() {
        return String.format(
                        Locale.ROOT,
                        "%d,%s,%s,%s,%.3f,%.3f,%.3f",
                        bytes,
                        storage,
                        shape,
                        contender,
                        pause,
                        commit,
                        restore)
                .toLowerCase(Locale.ROOT);
    }

    private static Timing parse(String line, Path file) {
        String[] fields = line.split(",", -1);
        try {
            return new Timing(
                    Long.parseLong(fields[0]),
                    fields[1],
                    Shape.valueOf(fields[2].toUpperCase(Locale.ROOT)),
                    Contender.valueOf(fields[3].toUpperCase(Locale.ROOT)),
                    Double.parseDouble(fields[4]),
                    Double.parseDouble(fields[5]),
                    Double.parseDouble(fields[6]));
        } catch (IllegalArgumentException | ArrayIndexOutOfBoundsException e) {
            throw new BenchmarkException("%s has a line that is not %s: %s".formatted(file, COLUMNS, line), e);
        }
    }
}
