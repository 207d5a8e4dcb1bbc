package dev.reprise.storage;

import dev.reprise.seam.UndoName;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The directory of a job's undo journal. The store knows only the files' names, and prunes by them. */
public final class UndoFiles {
    /** Kept for the sake of snapshots in other places, which must not fill the store while such a place is away. */
    private static final long MOST_BYTES_FOR_OTHERS = 1L << 30;

    private static final String DOUBT = "fetched";

    private UndoFiles() {}

    public static Path directory(Path store, String job) {
        return store.resolve("undo-" + job);
    }

    /** When a file was last written, made or deleted there; null if there is no such directory. */
    public static @Nullable FileTime lastChange(Path directory) throws IOException {
        if (!Files.isDirectory(directory)) {
            return null;
        }
        List<FileTime> times = new ArrayList<>(List.of(Files.getLastModifiedTime(directory)));
        for (UndoName name : UndoName.list(directory)) {
            times.add(Files.getLastModifiedTime(name.in(directory)));
        }
        return Collections.max(times);
    }

    /** Notes that for snapshots up to this time the journal may lack its end. That does not count as a change. */
    public static void addDoubt(Path directory, FileTime until) throws IOException {
        FileTime changed = Objects.requireNonNullElse(lastChange(directory), FileTime.fromMillis(0));
        Directories.makeDurably(directory);
        Files.deleteIfExists(directory.resolve(DOUBT));
        Directories.create(directory.resolve(DOUBT)).close();
        Files.setLastModifiedTime(directory.resolve(DOUBT), until);
        Files.setLastModifiedTime(directory, changed);
    }

    /** The file that {@link #addDoubt} has left for a snapshot of this time, if any. */
    public static @Nullable Path doubt(Path directory, Instant created) {
        Path file = directory.resolve(DOUBT);
        // Some file systems keep only seconds.
        return file.toFile().lastModified() / 1000 >= created.getEpochSecond() ? file : null;
    }

    /** Snapshots up to this number cannot be rolled back to; 0 if all can. */
    public static long newestLost(Path directory) {
        return UndoName.list(directory).stream()
                .filter(UndoName::isLost)
                .mapToLong(UndoName::number)
                .max()
                .orElse(0);
    }

    static long newestNumber(Path directory) {
        List<UndoName> names = UndoName.list(directory);
        return names.isEmpty() ? 0 : names.get(names.size() - 1).number();
    }

    /** The last to go leaves a mark, so that a snapshot which someone has kept longer is not half rolled back. */
    static void prune(Path directory, long oldestKept, long oldestElsewhere, long spareBytes) throws IOException {
        List<UndoName> old = UndoName.list(directory);
        old.removeIf(name -> name.number() >= oldestKept);
        for (long room = Math.min(MOST_BYTES_FOR_OTHERS, spareBytes); !old.isEmpty(); old.remove(old.size() - 1)) {
            UndoName newest = old.get(old.size() - 1);
            room -= Files.size(newest.in(directory));
            if (newest.number() < oldestElsewhere || room < 0) {
                break;
            }
        }
        if (old.isEmpty()) {
            return;
        }
        UndoName last = old.get(old.size() - 1);
        UndoName mark = new UndoName(last.number(), true);
        if (!old.remove(mark)) {
            Directories.create(mark.in(directory)).close();
            Directories.sync(directory);
        }
        for (UndoName name : old) {
            Files.delete(name.in(directory));
        }
    }
}
