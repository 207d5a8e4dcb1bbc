package dev.reprise.files.watch;

import com.sun.jna.Pointer;
import dev.reprise.files.os.Fd;
import dev.reprise.files.os.Libc;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Turns the names that the JDK uses into the journal's. Null stands for one on which the JDK's call will fail. */
final class Names {
    private static final int MOST_LINKS = 40;

    private Names() {}

    static Path given(@Nullable Object name, long directory, long address) {
        if (name != null) {
            return Path.of(name.toString()).toAbsolutePath();
        }
        Path path = Path.of(new Pointer(address).getString(0, System.getProperty("sun.jnu.encoding")));
        return directory == Libc.AT_FDCWD
                ? path.toAbsolutePath()
                : Fd.of((int) directory).link().resolve(path);
    }

    /** The entry in its directory, which may be a symbolic link. */
    static @Nullable Path entry(Path path) {
        try {
            Path parent = path.getParent();
            return parent == null
                    ? null
                    : parent.toRealPath().resolve(path.getFileName()).normalize();
        } catch (IOException e) {
            return null;
        }
    }

    /** The file that opening the path reaches or creates. */
    static @Nullable Path file(Path path) throws IOException {
        Path entry = entry(path);
        for (int links = 0; entry != null && Files.isSymbolicLink(entry); links++) {
            entry = links == MOST_LINKS ? null : entry(entry.resolveSibling(Files.readSymbolicLink(entry)));
        }
        return entry;
    }
}
