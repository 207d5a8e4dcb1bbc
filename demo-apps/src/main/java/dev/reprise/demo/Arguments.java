package dev.reprise.demo;

import java.util.Locale;

/**
 * A demo's command line.
 *
 * @param bytes the device memory to hold
 * @param steps how many steps to run
 */
record Arguments(long bytes, long steps) {
    private static final String UNITS = "KMG";
    private static final long SMALLEST = 4 << 10;

    static Arguments parse(String... args) {
        if (args.length != 2) {
            throw new IllegalArgumentException("expected SIZE and STEPS, such as 512M 1000");
        }
        return new Arguments(bytes(args[0]), steps(args[1]));
    }

    private static long bytes(String size) {
        if (!size.matches("[0-9]{1,9}[KMGkmg]")) {
            throw new IllegalArgumentException(
                    "SIZE must be a whole number and K, M or G, such as 64K or 16G, not '" + size + "'");
        }
        int last = size.length() - 1;
        int unit = UNITS.indexOf(size.toUpperCase(Locale.ROOT).charAt(last));
        long bytes = Long.parseLong(size.substring(0, last)) << (10 * (unit + 1));
        if (bytes < SMALLEST) {
            throw new IllegalArgumentException("SIZE must be at least 4K, not '" + size + "'");
        }
        return bytes;
    }

    private static long steps(String steps) {
        if (!steps.matches("[0-9]{1,18}")) {
            throw new IllegalArgumentException("STEPS must be a whole number, such as 1000, not '" + steps + "'");
        }
        return Long.parseLong(steps);
    }
}
