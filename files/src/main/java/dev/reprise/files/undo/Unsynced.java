package dev.reprise.files.undo;

import dev.reprise.files.os.Libc;
import dev.reprise.files.os.Node;
import dev.reprise.files.os.Private;
import dev.reprise.files.os.Visit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;

/** Paths that the program has changed, and that may not be on disk yet. */
final class Unsynced {
    /** Beyond this, one flush of everything is quicker, and needs no list. */
    private static final int MOST_PATHS = 1024;

    private final Set<Path> paths = new HashSet<>();

    void add(Path path) {
        if (paths.size() <= MOST_PATHS) {
            paths.add(path);
            paths.add(Private.parent(path));
        }
    }

    void addAll(Unsynced other) {
        if (paths.size() <= MOST_PATHS) {
            paths.addAll(other.paths);
        }
    }

    void sync() throws IOException {
        if (paths.size() > MOST_PATHS) {
            Libc.sync();
            return;
        }
        for (Path path : paths) {
            try {
                Node.Kind kind = Node.at(path).kind();
                if (kind == Node.Kind.FILE || kind == Node.Kind.DIRECTORY) {
                    Visit.sync(path);
                }
            } catch (IOException e) {
                // The program runs meanwhile. If it has just renamed the file, the new name is not on this list.
                if (Files.isReadable(path)) {
                    throw e;
                }
                Libc.sync();
                return;
            }
        }
    }
}
