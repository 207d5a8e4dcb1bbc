package dev.reprise.files.os;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Objects;

/** Makes owner-only files and directories, whose names are durable. */
public final class Private {
    private Private() {}

    public static Path parent(Path path) {
        return Objects.requireNonNull(path.getParent());
    }

    public static void directories(Path directory) throws IOException {
        if (!Files.isDirectory(directory)) {
            directories(parent(directory));
            Files.createDirectory(
                    directory, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
            Visit.sync(parent(directory));
        }
    }

    /** Opens the file for reading and writing, and makes it if need be. */
    public static Fd file(Path path) throws IOException {
        directories(parent(path));
        Fd fd = Fd.open(path, Libc.O_RDWR | Libc.O_CREAT);
        Visit.sync(parent(path));
        return fd;
    }
}
