package dev.reprise.bench;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;

/** Numbers of bytes, as options give them and as results show them. */
final class Sizes {
    private static final String UNITS = "KMG";

    private Sizes() {}

    static long parse(String option, String size) {
        if (!size.matches("[1-9][0-9]{0,8}[KMGkmg]")) {
            throw new BenchmarkException("--%s takes a size such as 64M or 16G, not '%s'.".formatted(option, size));
        }
        int last = size.length() - 1;
        int unit = UNITS.indexOf(size.toUpperCase(Locale.ROOT).charAt(last));
        return Long.parseLong(size.substring(0, last)) << (10 * (unit + 1));
    }

    static String format(long bytes) {
        int unit = bytes >= 1 << 30 ? 2 : bytes >= 1 << 20 ? 1 : 0;
        return digits((double) bytes / (1L << (10 * (unit + 1)))) + " " + UNITS.charAt(unit) + "iB";
    }

    /** At most three that are significant. */
    static String digits(double value) {
        return BigDecimal.valueOf(value)
                .round(new MathContext(3))
                .stripTrailingZeros()
                .toPlainString();
    }
}
