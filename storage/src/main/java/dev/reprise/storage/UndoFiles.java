package dev.reprise.storage;

import dev.reprise.seam.UndoName;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The directory of a job's undo journal. The store knows only the files' names, and prunes by them. */
public final class UndoFiles {
    /** Kept for the sake of snapshots in other places, which must not fill the store while such a place is away. */
    private static final long MOST_BYTES_FOR_OTHERS = 1L << 30;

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

    static long newestNumber(Path directory) {
        List<UndoName> names = UndoName.list(directory);
        return names.isEmpty() ? 0 : names.get(names.size() - 1).number();
    }

    /** The last to go leaves a mark, so that a snapshot which someone has kept longer is not half rolled back. */
    static void prune(Path directory, long oldestKept, long oldestElsewhere) throws IOException {
        List<UndoName> old = UndoName.list(directory);
        old.removeIf(name -> name.number() >= oldestKept);
        for (long room = MOST_BYTES_FOR_OTHERS; !old.isEmpty(); old.remove(old.size() - 1)) {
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
        if (old.size() == 1 && last.isLost()) {
            return;
        }
        Path mark = new UndoName(last.number(), true).in(directory);
        Files.move(last.in(directory), mark);
        Directories.sync(directory);
        Files.write(mark, new byte[0]);
        for (UndoName name : old.subList(0, old.size() - 1)) {
            Files.delete(name.in(directory));
        }
    }
}
