package dev.reprise.storage;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A name such as {@code snapshot-000042-9f3c01d27be4}. It orders a store's snapshots without their manifests. */
public record SnapshotName(long number, String job) implements Comparable<SnapshotName> {
    /** Ends the name of one that is being written or deleted. */
    static final String PARTIAL = ".partial";

    static final int JOB_DIGITS = 12;

    private static final String PREFIX = "snapshot-";
    private static final int NUMBER_DIGITS = 6;

    public static @Nullable SnapshotName parse(String text) {
        int dash = text.length() - JOB_DIGITS - 1;
        if (!text.startsWith(PREFIX) || dash <= PREFIX.length() || dash > PREFIX.length() + 18) {
            return null;
        }
        String number = text.substring(PREFIX.length(), dash);
        String job = text.substring(dash + 1);
        if (!isDigits(number, 10) || !isDigits(job, 16)) {
            return null;
        }
        SnapshotName name = new SnapshotName(Long.parseLong(number), job);
        return name.toString().equals(text) ? name : null;
    }

    public static boolean isJob(String text) {
        return text.length() == JOB_DIGITS && isDigits(text, 16);
    }

    public static boolean isPartial(String text) {
        return text.endsWith(PARTIAL) && parse(text.substring(0, text.length() - PARTIAL.length())) != null;
    }

    static boolean isDigits(String text, int radix) {
        for (int i = 0; i < text.length(); i++) {
            if ("0123456789abcdef".lastIndexOf(text.charAt(i), radix - 1) < 0) {
                return false;
            }
        }
        return !text.isEmpty();
    }

    /** The snapshots of all jobs in a store, newest first. */
    public static List<SnapshotName> list(Path store) throws IOException {
        List<SnapshotName> names = new ArrayList<>();
        for (String entry : Directories.list(store)) {
            SnapshotName name = parse(entry);
            if (name != null) {
                names.add(name);
            }
        }
        names.sort(Collections.reverseOrder());
        return names;
    }

    @Override
    public int compareTo(SnapshotName other) {
        return number != other.number ? Long.compare(number, other.number) : job.compareTo(other.job);
    }

    @Override
    public String toString() {
        String digits = Long.toString(number);
        return PREFIX + "0".repeat(Math.max(0, NUMBER_DIGITS - digits.length())) + digits + "-" + job;
    }
}
