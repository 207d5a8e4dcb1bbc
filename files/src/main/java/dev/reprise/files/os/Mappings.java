package dev.reprise.files.os;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.StringTokenizer;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The process's memory mappings, as they were when this was made. */
public final class Mappings {
    /** A line of {@code /proc/self/maps}. */
    public record Area(
            long start, long end, boolean isWritable, boolean isShared, long offset, long inode, String name) {
        public boolean isDeleted() {
            return (name.endsWith(" (deleted)") && !Files.exists(Path.of(name))) || Node.isNfsLeftover(Path.of(name));
        }

        /** Reaches a deleted file through a descriptor, if the process has one. */
        public @Nullable Path openLink() {
            for (String number : Objects.requireNonNull(new File("/proc/self/fd").list())) {
                Fd fd = Fd.of(Integer.parseInt(number));
                try {
                    if (fd.target().toString().equals(name)
                            && Node.behind(fd.link()).inode() == inode) {
                        return fd.link();
                    }
                } catch (IOException e) {
                    // It has been closed since the listing, as the listing's own has.
                }
            }
            return null;
        }

        private boolean overlaps(Area other) {
            return inode == other.inode
                    && name.equals(other.name)
                    && offset < other.offset + (other.end - other.start)
                    && other.offset < offset + (end - start);
        }
    }

    private final NavigableMap<Long, Area> areas = new TreeMap<>();

    public Mappings() throws IOException {
        try (InputStream in = new FileInputStream("/proc/self/maps")) {
            for (String line :
                    new String(in.readAllBytes(), Libc.ENCODING).lines().toList()) {
                int name = line.indexOf('/');
                if (name >= 0) {
                    Area area = parse(
                            new StringTokenizer(line, " "), line.substring(name).replace("\\012", "\n"));
                    areas.put(area.start(), area);
                }
            }
        }
    }

    /** The address must lie in a mapped file. */
    public Area at(long address) {
        return Objects.requireNonNull(areas.floorEntry(address)).getValue();
    }

    /** Whether writes to the area show at other addresses too, or the other way round. */
    public boolean hasAlias(Area area) {
        return areas.values().stream()
                .anyMatch(other -> other.start() != area.start()
                        && other.overlaps(area)
                        && other.isShared()
                        && (other.isWritable() || area.isWritable()));
    }

    private static Area parse(StringTokenizer words, String name) {
        String range = words.nextToken();
        int dash = range.indexOf('-');
        String access = words.nextToken();
        long offset = Long.parseUnsignedLong(words.nextToken(), 16);
        words.nextToken();
        return new Area(
                Long.parseUnsignedLong(range, 0, dash, 16),
                Long.parseUnsignedLong(range, dash + 1, range.length(), 16),
                access.charAt(1) == 'w',
                access.charAt(3) == 's',
                offset,
                Long.parseUnsignedLong(words.nextToken()),
                name);
    }
}
