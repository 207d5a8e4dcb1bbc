package dev.reprise.storage;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.reprise.seam.RepriseException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.StringTokenizer;

/** A snapshot is code that will run as this user, so nobody else may have been able to write it. */
final class Trust {
    static final int FILE_MODE = 0600;
    static final int DIRECTORY_MODE = 0700;

    private static final int OTHERS_WRITE = 0022;
    private static final int STICKY = 01000;
    private static final int ROOT = 0;

    private final int user;

    Trust(int user) {
        this.user = user;
    }

    static Trust ofThisProcess() throws IOException {
        String status = new String(Directories.read(Path.of("/proc/self/status")), ISO_8859_1);
        StringTokenizer ids = new StringTokenizer(status.substring(status.indexOf("\nUid:") + 5));
        // The real id comes first, and then the effective one.
        ids.nextToken();
        return new Trust(Integer.parseUnsignedInt(ids.nextToken()));
    }

    boolean owns(Path path) throws IOException {
        return attribute(path, "unix:uid") == user;
    }

    /** Checks a snapshot's directory or one of its files. */
    void checkPrivate(Path path) throws IOException {
        if (!owns(path)) {
            throw foreign(path);
        }
        if ((attribute(path, "unix:mode") & OTHERS_WRITE) != 0) {
            throw writable(path);
        }
    }

    /** Checks the directory that holds snapshots. Whoever can rename its entries can swap one for another. */
    void checkStore(Path directory) throws IOException {
        if (!owns(directory) && attribute(directory, "unix:uid") != ROOT) {
            throw foreign(directory);
        }
        if (isOpenToOthers(directory)) {
            throw writable(directory);
        }
    }

    /** Takes other users' write permission off a store that this user owns, if it would be refused for that. */
    void secureStore(Path directory) throws IOException {
        if (owns(directory) && isOpenToOthers(directory)) {
            Files.setAttribute(directory, "unix:mode", attribute(directory, "unix:mode") & ~OTHERS_WRITE);
        }
        checkStore(directory);
    }

    private static boolean isOpenToOthers(Path directory) throws IOException {
        int mode = attribute(directory, "unix:mode");
        return (mode & OTHERS_WRITE) != 0 && (mode & STICKY) == 0;
    }

    private static int attribute(Path path, String name) throws IOException {
        return (Integer) Files.getAttribute(path, name, LinkOption.NOFOLLOW_LINKS);
    }

    private static RepriseException foreign(Path path) throws IOException {
        return refusal(
                path,
                "it belongs to another user (" + Files.getOwner(path, LinkOption.NOFOLLOW_LINKS) + ")",
                "Run as that user, or keep snapshots in a directory of your own.");
    }

    private static RepriseException writable(Path path) throws IOException {
        return refusal(
                path,
                "other users can write to it (mode " + Integer.toOctalString(attribute(path, "unix:mode") & 07777)
                        + ")",
                "If nobody has changed it, use chmod go-w on it; or keep snapshots in a private directory.");
    }

    private static RepriseException refusal(Path path, String cause, String remedy) {
        return new RepriseException(
                "Refusing " + path + ": " + cause + ", and a snapshot is code that runs as you. " + remedy);
    }
}
