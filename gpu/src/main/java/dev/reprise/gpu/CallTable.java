package dev.reprise.gpu;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** The treatment of every call of JCuda's libraries, read from {@code calls.txt}, which explains its own layout. */
final class CallTable {
    private static final Row UNLISTED = new Row(
            "", Row.Verdict.REFUSED, "", "Do without that call; docs/cuda-calls.md lists those that are saved.");

    private static final List<Row> ROWS = new ArrayList<>();
    private static final Map<String, Row> BY_CALL = new HashMap<>(4096);

    static {
        try (InputStream table = CallTable.class.getResourceAsStream("calls.txt")) {
            read(new String(Objects.requireNonNull(table).readAllBytes(), UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private CallTable() {}

    static Row row(String call) {
        return BY_CALL.getOrDefault(call, UNLISTED);
    }

    static List<Row> rows() {
        return List.copyOf(ROWS);
    }

    static Set<String> listed() {
        return Set.copyOf(BY_CALL.keySet());
    }

    private static void read(String table) {
        String topic = "";
        for (String line : table.split("\n", -1)) {
            if (line.startsWith("[")) {
                topic = line.substring(1, line.indexOf(']'));
            } else if (line.startsWith(" ")) {
                Row row = ROWS.get(ROWS.size() - 1);
                for (String pattern : line.strip().split(" ", -1)) {
                    add(pattern, row);
                }
            } else if (!line.isBlank() && !line.startsWith("#")) {
                int colon = line.indexOf(':');
                String[] words = line.substring(0, colon).split(" ", -1);
                Row.Verdict verdict = Row.Verdict.valueOf(words[0].toUpperCase(Locale.ROOT));
                String note = line.substring(colon + 1).strip();
                ROWS.add(new Row(topic, verdict, words.length > 1 ? words[1] : "", note));
            }
        }
    }

    private static void add(String pattern, Row row) {
        int open = pattern.indexOf('{');
        if (open >= 0) {
            int close = pattern.indexOf('}');
            for (String choice : pattern.substring(open + 1, close).split(",", -1)) {
                add(pattern.substring(0, open).concat(choice).concat(pattern.substring(close + 1)), row);
            }
        } else if (BY_CALL.put(pattern, row) == null) {
            row.calls.add(pattern);
        } else {
            throw new IllegalStateException(pattern + " is in the table of calls twice");
        }
    }
}
