package dev.reprise.storage;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.nio.file.Path;
import java.util.StringTokenizer;

/**
 * How much more memory this process can take. The JDK's own figures will not do: they count the page cache as taken,
 * and miss a limit that is set on a control group further up, as Slurm's is.
 */
final class HostMemory {
    private static final long UNKNOWN = -1;

    private HostMemory() {}

    static long available() {
        return available(Path.of("/"));
    }

    static long available(Path root) {
        long least = Math.max(0, number(read(root.resolve("proc/meminfo")), "MemAvailable:")) << 10;
        Path groups = root.resolve("sys/fs/cgroup");
        for (String line : read(root.resolve("proc/self/cgroup")).split("\n", -1)) {
            String[] fields = line.split(":", 3);
            if (fields.length == 3 && fields[1].isEmpty()) {
                least = Math.min(least, inGroups(groups, fields[2], "memory.max", "memory.current", "\ninactive_file"));
            } else if (fields.length == 3 && fields[1].equals("memory")) {
                least = Math.min(
                        least,
                        inGroups(
                                groups.resolve("memory"),
                                fields[2],
                                "memory.limit_in_bytes",
                                "memory.usage_in_bytes",
                                "\ntotal_inactive_file"));
            }
        }
        return least;
    }

    /** The least that a group, or one above it, has left. */
    private static long inGroups(Path top, String own, String limitFile, String usageFile, String cacheField) {
        long least = Long.MAX_VALUE;
        for (Path group = Path.of(top + own); group != null && group.startsWith(top); group = group.getParent()) {
            long limit = number(read(group.resolve(limitFile)), "");
            if (limit != UNKNOWN) {
                long cache = Math.max(0, number(read(group.resolve("memory.stat")), cacheField));
                long taken = Math.max(0, number(read(group.resolve(usageFile)), "") - cache);
                least = Math.min(least, Math.max(0, limit - taken));
            }
        }
        return least;
    }

    private static long number(String text, String label) {
        int at = text.indexOf(label);
        StringTokenizer words = new StringTokenizer(at < 0 ? "" : text.substring(at + label.length()));
        String word = words.hasMoreTokens() ? words.nextToken() : "";
        return SnapshotName.isDigits(word, 10) ? Long.parseLong(word) : UNKNOWN;
    }

    /** Which of these files exist depends on the kernel and the container. */
    private static String read(Path file) {
        try {
            return new String(Directories.read(file), US_ASCII);
        } catch (IOException absent) {
            return "";
        }
    }
}
