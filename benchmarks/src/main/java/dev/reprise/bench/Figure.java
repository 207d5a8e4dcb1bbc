package dev.reprise.bench;

import java.util.Locale;

/** A row of the table. */
enum Figure {
    STOP_COMMIT("signal to commit, stopping", Unit.MILLISECONDS),
    LIVE_COMMIT("signal to commit, carrying on", Unit.MILLISECONDS),
    PAUSE("pause", Unit.MILLISECONDS),
    RESTORE("restore to first step", Unit.MILLISECONDS),
    DISK_WRITE("direct write and sync", Unit.MILLISECONDS),
    DISK_READ("direct read", Unit.MILLISECONDS),
    DISK_WRITE_RATE("direct write rate", Unit.GIGABYTES_PER_SECOND),
    DISK_READ_RATE("direct read rate", Unit.GIGABYTES_PER_SECOND),
    SPEED("speed before a checkpoint", Unit.STEPS_PER_SECOND),
    SPEED_RESTORED("speed after a restore", Unit.STEPS_PER_SECOND),
    CHECKPOINT_MEMORY("host memory added, checkpoint", Unit.MEBIBYTES),
    RESTORE_MEMORY("host memory added, restore", Unit.MEBIBYTES);

    /** Samples are kept in nanoseconds, bytes per nanosecond, steps per second and bytes, and shown in these. */
    enum Unit {
        MILLISECONDS("ms", 1e6),
        GIGABYTES_PER_SECOND("GB/s", 1),
        STEPS_PER_SECOND("steps/s", 1),
        MEBIBYTES("MiB", 1 << 20);

        final String symbol;
        final double scale;

        Unit(String symbol, double scale) {
            this.symbol = symbol;
            this.scale = scale;
        }
    }

    final String label;
    final Unit unit;

    Figure(String label, Unit unit) {
        this.label = label;
        this.unit = unit;
    }

    String format(double value) {
        return String.format(
                Locale.ROOT, value / unit.scale < 10 ? "%.2f %s" : "%.1f %s", value / unit.scale, unit.symbol);
    }
}
