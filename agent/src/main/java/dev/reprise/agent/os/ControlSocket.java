package dev.reprise.agent.os;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;

/**
 * Where a job listens for {@code checkpoint PID}. A client connects, and reads one status byte and then a UTF-8
 * message until the end.
 */
public final class ControlSocket {
    public static final int SUCCESS = 0;
    public static final int FAILURE = 1;

    private static final String OWNER_ONLY = "rwx------";

    private ControlSocket() {}

    /** Containers that share /tmp may have the same pids, so the name begins with the pid namespace. */
    public static Path of(long pid) throws IOException {
        Path process = Path.of("/proc", Long.toString(pid));
        Object namespace = Files.getAttribute(process.resolve("ns/pid"), "unix:ino");
        return Path.of("/tmp/reprise-" + Files.getAttribute(process, "unix:uid"), namespace + "-" + pid);
    }

    /** Makes the directory of a job's socket if need be, and checks that only the job's user can reach into it. */
    public static void secureDirectory(Path socket, long pid) throws IOException {
        Path directory = socket.resolveSibling(".").normalize();
        Files.createDirectories(
                directory, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(OWNER_ONLY)));
        Object user = Files.getAttribute(Path.of("/proc", Long.toString(pid)), "unix:uid");
        if (!user.equals(Files.getAttribute(directory, "unix:uid", LinkOption.NOFOLLOW_LINKS))
                || !PosixFilePermissions.toString(Files.getPosixFilePermissions(directory, LinkOption.NOFOLLOW_LINKS))
                        .equals(OWNER_ONLY)) {
            throw new IOException(directory + " is not private to the job's user; remove it");
        }
    }
}
