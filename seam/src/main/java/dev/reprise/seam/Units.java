package dev.reprise.seam;

/** Sizes and times for messages. These avoid {@code String.format}, whose first use costs tens of milliseconds. */
public final class Units {
    private static final String[] BYTE_UNITS = {"KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
    private static final int STEP = 1024;

    private Units() {}

    public static String bytes(long bytes) {
        if (bytes < STEP) {
            return bytes + " bytes";
        }
        int unit = 0;
        double amount = (double) bytes / STEP;
        for (; Math.round(amount * 10) >= STEP * 10; amount /= STEP) {
            unit++;
        }
        long tenths = Math.round(amount * 10);
        return tenths / 10 + "." + tenths % 10 + " " + BYTE_UNITS[unit];
    }

    public static String millis(long nanos) {
        return Math.round(nanos / 1e6) + " ms";
    }
}
