package dev.reprise.storage;

import dev.reprise.seam.UndoName;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The directory of a job's undo journal. The store knows only the files' names, and prunes by them. */
final class UndoFiles {
    private UndoFiles() {}

    static Path directory(Path store, String job) {
        return store.resolve("undo-" + job);
    }

    static long newestNumber(Path directory) {
        List<UndoName> names = UndoName.list(directory);
        return names.isEmpty() ? 0 : names.get(names.size() - 1).number();
    }

    /** The last to go leaves a mark, so that a snapshot which someone has kept longer is not half rolled back. */
    static void prune(Path directory, long oldestKept) throws IOException {
        List<UndoName> old = UndoName.list(directory);
        old.removeIf(name -> name.number() >= oldestKept);
        if (old.isEmpty()) {
            return;
        }
        UndoName last = old.get(old.size() - 1);
        Path mark = new UndoName(last.number(), true).in(directory);
        Files.move(last.in(directory), mark);
        Directories.sync(directory);
        Files.write(mark, new byte[0]);
        for (UndoName name : old.subList(0, old.size() - 1)) {
            Files.delete(name.in(directory));
        }
    }
}
