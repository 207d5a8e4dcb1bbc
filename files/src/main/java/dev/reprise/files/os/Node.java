package dev.reprise.files.os;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;

/** What {@code stat} says. Times are in nanoseconds since 1970. */
public record Node(
        Kind kind, int permissions, long size, long modified, long changed, long device, long inode, int links) {
    /** The types of file that matter here. */
    public enum Kind {
        ABSENT,
        FILE,
        DIRECTORY,
        LINK,
        DEVICE,
        OTHER
    }

    private static final Node NONE = new Node(Kind.ABSENT, 0, 0, 0, 0, 0, 0, 0);

    public static Node at(Path path) throws IOException {
        return read(path, LinkOption.NOFOLLOW_LINKS);
    }

    /** Follows a symbolic link. */
    public static Node behind(Path path) throws IOException {
        return read(path);
    }

    /** Whether the kernel makes up the files there as they are read. */
    public static boolean isSynthetic(Path path) {
        return path.startsWith("/proc") || path.startsWith("/sys");
    }

    /** Whether that is what NFS calls a file that was deleted while it was open. */
    public static boolean isNfsLeftover(Path path) {
        return String.valueOf(path.getFileName()).startsWith(".nfs");
    }

    static String key(long device, long inode) {
        return device + ":" + inode;
    }

    /** The same for every name of one file. */
    public String key() {
        return key(device, inode);
    }

    /** Which of standard output and standard error goes to this file; 0 for neither. */
    public int standardOutput() throws IOException {
        for (int number = 1; number <= Fd.LAST_STANDARD && kind != Kind.ABSENT; number++) {
            if (behind(Fd.of(number).link()).key().equals(key())) {
                return number;
            }
        }
        return 0;
    }

    private static Node read(Path path, LinkOption... options) throws IOException {
        if (!Files.exists(path, options)) {
            return NONE;
        }
        Map<String, Object> all =
                Files.readAttributes(path, "unix:mode,size,lastModifiedTime,ctime,dev,ino,nlink", options);
        int mode = (int) number(all, "mode");
        Kind kind =
                switch (mode & 0170000) {
                    case 0100000 -> Kind.FILE;
                    case 0040000 -> Kind.DIRECTORY;
                    case 0120000 -> Kind.LINK;
                    case 0020000 -> Kind.DEVICE;
                    default -> Kind.OTHER;
                };
        return new Node(
                kind,
                mode & 07777,
                number(all, "size"),
                number(all, "lastModifiedTime"),
                number(all, "ctime"),
                number(all, "dev"),
                number(all, "ino"),
                (int) number(all, "nlink"));
    }

    private static long number(Map<String, Object> attributes, String name) {
        Object value = Objects.requireNonNull(attributes.get(name));
        return value instanceof FileTime time ? time.to(TimeUnit.NANOSECONDS) : ((Number) value).longValue();
    }
}
