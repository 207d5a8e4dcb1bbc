package dev.reprise.agent.job;

import dev.reprise.seam.RepriseException;
import java.nio.file.InvalidPathException;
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
        Path dir, @Nullable Duration interval, boolean isIntervalAuto, Duration mtbf, int keep, Duration patience) {
    private static final String USAGE =
            "The options are dir=PATH, interval=10m or auto, mtbf=1d, keep=2 and patience=60s, with commas between them.";
    private static final Map<String, Long> UNIT_MILLIS =
            Map.of("ms", 1L, "s", 1_000L, "m", 60_000L, "min", 60_000L, "h", 3_600_000L, "d", 86_400_000L);
    private static final Duration LONGEST = Duration.ofDays(3650);

    public static Options defaults() {
        return new Options(
                Path.of("checkpoints").toAbsolutePath(), null, false, Duration.ofDays(1), 2, Duration.ofSeconds(60));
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
        Path dir = defaults().with(text).dir();
        List<String> items = new ArrayList<>();
        split(text)
                .forEach((key, value) ->
                        items.add(key + "=" + (key.equals("dir") ? dir + "/" : value).replace(",", ",,")));
        return String.join(",", items);
    }

    public Options inDirectory(Path directory) {
        return new Options(directory, interval, isIntervalAuto, mtbf, keep, patience);
    }

    /** All but the directory, in the form that {@link #with} reads. */
    public String settings() {
        return "interval=" + (interval != null ? interval.toMillis() + "ms" : isIntervalAuto ? "auto" : "off")
                + ",mtbf=" + mtbf.toMillis() + "ms,keep=" + keep + ",patience=" + patience.toMillis() + "ms";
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
            case "dir" -> inDirectory(directory(value));
            case "interval" -> {
                boolean isAuto = value.equalsIgnoreCase("auto");
                Duration fixed = isAuto || value.equalsIgnoreCase("off") ? null : duration(key, value);
                yield new Options(dir, fixed, isAuto, mtbf, keep, patience);
            }
            case "mtbf" -> new Options(dir, interval, isIntervalAuto, duration(key, value), keep, patience);
            case "keep" -> new Options(dir, interval, isIntervalAuto, mtbf, count(key, value), patience);
            case "patience" -> new Options(dir, interval, isIntervalAuto, mtbf, keep, duration(key, value));
            default -> throw new Invalid("There is no option \"" + key + "\". " + USAGE);
        };
    }

    private static Path directory(String value) {
        if (value.isEmpty()) {
            throw new Invalid("The option dir has no value. Name a directory, as in dir=checkpoints.");
        }
        try {
            // A shell does not expand the tilde in the middle of a flag.
            boolean isInHome = value.equals("~") || value.startsWith("~/");
            return Path.of(isInHome ? System.getProperty("user.home") + value.substring(1) : value)
                    .toAbsolutePath();
        } catch (InvalidPathException e) {
            throw new Invalid("dir=" + value + " is not a path that this JVM can use (" + e.getReason()
                    + "). For letters beyond ASCII, set LANG to a UTF-8 locale.");
        }
    }

    private static Duration duration(String key, String value) {
        int digits = 0;
        while (digits < value.length() && "0123456789.".indexOf(value.charAt(digits)) >= 0) {
            digits++;
        }
        Long unit = UNIT_MILLIS.get(value.substring(digits).strip().toLowerCase(Locale.ROOT));
        double millis;
        try {
            millis = unit == null ? 0 : unit * Double.parseDouble(value.substring(0, digits));
        } catch (NumberFormatException e) {
            millis = 0;
        }
        if (millis < 1 || millis > LONGEST.toMillis()) {
            throw new Invalid(key + "=" + value + " is not a time from 1ms to " + LONGEST.toDays()
                    + "d. Write a number and a unit, as in " + key + "=90s, 10m or 1.5h"
                    + (key.equals("interval") ? "; or auto, or off." : "."));
        }
        return Duration.ofMillis(Math.round(millis));
    }

    private static int count(String key, String value) {
        int count;
        try {
            count = Integer.parseInt(value);
        } catch (NumberFormatException e) {
            count = 0;
        }
        if (count < 1) {
            throw new Invalid(key + "=" + value + " is not a whole number of 1 or more. Write it as in " + key + "=2.");
        }
        return count;
    }

    /** A mistake in the options. */
    public static final class Invalid extends RepriseException {
        Invalid(String message) {
            super(message);
        }
    }
}
