package dev.reprise.storage;

import dev.reprise.seam.RepriseException;
import dev.reprise.seam.Units;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;

/** Puts I/O failures into words for the user. */
public final class Failures {
    private Failures() {}

    public static RepriseException cannot(String action, Path path, IOException cause) {
        return new RepriseException("Cannot " + action + " " + path + ": " + explain(cause), cause);
    }

    static RepriseException diskFull(Path store, long free, long needed, IOException cause) {
        return new RepriseException(
                "Cannot write a snapshot to " + store + ": the disk is full (" + cause.getMessage() + "). It had "
                        + Units.bytes(free) + " free, and the job's state is " + Units.bytes(needed)
                        + " or more. Earlier"
                        + " snapshots are untouched. Free some space, lower keep=, or choose another dir=.",
                cause);
    }

    /** These exceptions give only a path as their message. */
    public static String explain(IOException e) {
        if (e instanceof NoSuchFileException) {
            return e.getMessage() + " does not exist. Check the path.";
        }
        if (e instanceof AccessDeniedException) {
            return "permission is denied for " + e.getMessage() + ". Check its owner and mode.";
        }
        if (e instanceof NotDirectoryException || e instanceof FileAlreadyExistsException) {
            return e.getMessage() + " is not a directory. Name a directory instead.";
        }
        return e.getMessage() + ". Check the path and its file system.";
    }
}
