package dev.reprise.levels.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reprise.levels.shelf.Shelf;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Says which jobs have kept their snapshots in a directory of some name, and since when, so that a restore need not look
 * through all jobs to find out. It is only a hint: a job's catalogue must bear it out.
 */
public final class JobIndex {
    private static final Pattern ENTRY = Pattern.compile("job-([0-9a-f]{12})-([0-9]{1,18})");

    private JobIndex() {}

    /** When each job first wrote to the shelf, by its id. */
    public static Map<String, Long> read(Shelf shelf, Secret secret, String directory) {
        Map<String, Long> jobs = new HashMap<>();
        try {
            for (String name : shelf.list(folder(secret, directory))) {
                Matcher parts = ENTRY.matcher(name);
                if (parts.matches()) {
                    jobs.merge(parts.group(1), Long.valueOf(parts.group(2)), Math::min);
                }
            }
        } catch (IOException anotherUsersOrReportedElsewhere) {
            // It gives no hint.
        }
        return jobs;
    }

    /** Unless the job is there already. */
    public static void add(Shelf shelf, Secret secret, String directory, String job, long millis) {
        try {
            if (!read(shelf, secret, directory).containsKey(job)) {
                shelf.put(folder(secret, directory), "job-" + job + "-" + millis, new byte[0], 0, false);
            }
        } catch (IOException anotherUsersOrReportedElsewhere) {
            // The job's snapshots do without.
        }
    }

    private static String folder(Secret secret, String directory) {
        byte[] name = directory.getBytes(UTF_8);
        return secret.id(name, name.length).substring(0, 12) + "-jobs";
    }
}
