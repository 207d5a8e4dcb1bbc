package dev.reprise.agent.job;

import dev.reprise.seam.RepriseException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The agent's options.
 *
 * @param dir absolute
 * @param interval null if there is no fixed one
 * @param mtbf the mean time between failures, for an automatic interval
 * @param patience how long a checkpoint waits for a safe point
 */
public record Options(
        Path dir,
        @Nullable Duration interval,
        boolean isIntervalAuto,
        Duration mtbf,
        int keep,
        Duration patience,
        LevelOptions levels) {
    private static final String USAGE =
            "The options are dir=PATH, interval=10m or auto, mtbf=1d, keep=2, patience=60s, partners=HOST:PORT+HOST:PORT, "
                    + "stripes=4+2, global=PATH or s3://BUCKET/PREFIX, secret-file=PATH, grace=60s, and .every= and .keep= after partners, "
                    + "stripes or global, with commas between them.";

    public static Options defaults() {
        return new Options(
                Path.of("checkpoints").toAbsolutePath(),
                null,
                false,
                Duration.ofDays(1),
                2,
                Duration.ofSeconds(60),
                LevelOptions.NONE);
    }

    /** These options, changed by {@code key=value,key=value}. Two commas stand for one inside a value. */
    public Options with(String text) {
        Options options = this;
        for (Map.Entry<String, String> option : split(text).entrySet()) {
            options = options.with(option.getKey(), option.getValue());
        }
        return options;
    }

    /** Checks the text, and rewrites it so that it means the same in any working directory. */
    public static String portable(String text) {
        Options options = defaults().with(text);
        Map<String, String> pinned = new LinkedHashMap<>(options.levels.values());
        if (split(text).containsKey("dir")) {
            pinned.put("dir", options.dir + "/");
        }
        return amend(text, pinned);
    }

    /** The text, with these options in place of any that it has of their names. */
    public static String amend(String text, Map<String, String> changes) {
        Map<String, String> items = split(text);
        items.putAll(changes);
        return join(items);
    }

    /** The reverse of {@link #split}. */
    public static String join(Map<String, String> items) {
        List<String> texts = new ArrayList<>();
        for (Map.Entry<String, String> item : items.entrySet()) {
            // The space keeps a last comma apart from the one that follows.
            texts.add(item.getKey() + "=" + item.getValue().replace(",", ",,")
                    + (item.getValue().endsWith(",") ? " " : ""));
        }
        return String.join(",", texts);
    }

    public Options withLevels(LevelOptions others) {
        return new Options(dir, interval, isIntervalAuto, mtbf, keep, patience, others);
    }

    public Options inDirectory(Path directory) {
        return new Options(directory, interval, isIntervalAuto, mtbf, keep, patience, levels);
    }

    /** All but the directory, in the form that {@link #with} reads. */
    public String settings() {
        return "interval=" + (interval != null ? interval.toMillis() + "ms" : isIntervalAuto ? "auto" : "off")
                + ",mtbf=" + mtbf.toMillis() + "ms,keep=" + keep + ",patience=" + patience.toMillis() + "ms"
                + (levels.isAny() ? "," + join(levels.values()) : "");
    }

    private static Map<String, String> split(String text) {
        Map<String, String> items = new LinkedHashMap<>();
        for (String item : text.replace(",,", "\0").split(",", -1)) {
            String[] parts = item.replace('\0', ',').split("=", 2);
            String key = parts[0].strip().toLowerCase(Locale.ROOT);
            if (!item.isBlank() && items.put(key, parts.length == 2 ? parts[1].strip() : "") != null) {
                throw new Invalid("The option " + key + " is given twice. Keep one.");
            }
        }
        return items;
    }

    private Options with(String key, String value) {
        return switch (key) {
            case "dir" -> inDirectory(Values.path(key, value));
            case "interval" -> {
                boolean isAuto = value.equalsIgnoreCase("auto");
                Duration fixed = isAuto || value.equalsIgnoreCase("off") ? null : Values.duration(key, value);
                yield new Options(dir, fixed, isAuto, mtbf, keep, patience, levels);
            }
            case "mtbf" ->
                new Options(dir, interval, isIntervalAuto, Values.duration(key, value), keep, patience, levels);
            case "keep" -> new Options(dir, interval, isIntervalAuto, mtbf, Values.count(key, value), patience, levels);
            case "patience" ->
                new Options(dir, interval, isIntervalAuto, mtbf, keep, Values.duration(key, value), levels);
            default -> {
                if (!LevelOptions.has(key)) {
                    throw new Invalid("There is no option \"" + key + "\". " + USAGE);
                }
                yield withLevels(levels.with(key, value));
            }
        };
    }

    /** A mistake in the options. */
    public static final class Invalid extends RepriseException {
        public Invalid(String message) {
            super(message);
        }
    }
}
