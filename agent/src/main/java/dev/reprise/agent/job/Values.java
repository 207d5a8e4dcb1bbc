package dev.reprise.agent.job;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;

/** Reads the kinds of value that options have. */
final class Values {
    private static final Map<String, Long> UNIT_MILLIS =
            Map.of("ms", 1L, "s", 1_000L, "m", 60_000L, "min", 60_000L, "h", 3_600_000L, "d", 86_400_000L);
    private static final Duration LONGEST = Duration.ofDays(3650);

    private Values() {}

    static Path path(String key, String value) {
        if (value.isEmpty()) {
            throw new Options.Invalid(
                    "The option " + key + " has no value. Name a path, as in " + key + "=~/" + key + ".");
        }
        try {
            // A shell does not expand the tilde in the middle of a flag.
            boolean isInHome = value.equals("~") || value.startsWith("~/");
            return Path.of(isInHome ? System.getProperty("user.home") + value.substring(1) : value)
                    .toAbsolutePath();
        } catch (InvalidPathException e) {
            throw new Options.Invalid(key + "=" + value + " is not a path that this JVM can use (" + e.getReason()
                    + "). For letters beyond ASCII, set LANG to a UTF-8 locale.");
        }
    }

    static Duration duration(String key, String value) {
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
            throw new Options.Invalid(key + "=" + value + " is not a time from 1ms to " + LONGEST.toDays()
                    + "d. Write a number and a unit, as in " + key + "=90s, 10m or 1.5h"
                    + (key.equals("interval") ? "; or auto, or off." : "."));
        }
        return Duration.ofMillis(Math.round(millis));
    }

    static int count(String key, String value) {
        int count;
        try {
            count = Integer.parseInt(value);
        } catch (NumberFormatException e) {
            count = 0;
        }
        if (count < 1) {
            throw new Options.Invalid(
                    key + "=" + value + " is not a whole number of 1 or more. Write it as in " + key + "=2.");
        }
        return count;
    }
}
