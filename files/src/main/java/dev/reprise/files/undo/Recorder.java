package dev.reprise.files.undo;

import dev.reprise.files.os.Private;
import dev.reprise.seam.UndoName;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Writes the notes that follow one checkpoint or restore. It makes no file until there is a note. */
final class Recorder {
    /** A program that makes thousands of files must not wait for the disk each time. */
    private static final int SYNCED_SINGLY = 64;

    private static final int SYNCED_TOGETHER = 1024;
    private static final byte[] NO_DATA = {};

    private final Path directory;
    private final long number;
    private @Nullable UndoFile file;
    private long notes;
    private boolean isSyncDue;
    private boolean isLost;

    /** With the number 0 there is no snapshot to go back to, and it records nothing. */
    Recorder(Path directory, long number) {
        this.directory = directory;
        this.number = number;
    }

    boolean isOn() {
        return number > 0 && !isLost;
    }

    void add(Note note) throws IOException {
        add(note, NO_DATA);
    }

    void add(Note note, byte[] data) throws IOException {
        if (!isOn()) {
            return;
        } else if (file == null) {
            file = new UndoFile(new UndoName(number, false).in(directory));
        }
        file.append(note, data);
        boolean onlyAdds = note.type() == Note.Type.ABSENT || note.type() == Note.Type.FILE;
        isSyncDue |= !onlyAdds || ++notes <= SYNCED_SINGLY || notes % SYNCED_TOGETHER == 0;
    }

    /** Comes between the notes and the change that they announce. */
    void flush() throws IOException {
        if (isSyncDue && file != null) {
            file.sync();
            isSyncDue = false;
        }
    }

    /** Marks the journal as having a gap here. A rename works on a full disk too, and makes room. */
    void lose() throws IOException {
        isLost = true;
        Path kept = new UndoName(number, false).in(directory);
        Path mark = new UndoName(number, true).in(directory);
        if (Files.exists(kept) && !Files.exists(mark)) {
            Files.move(kept, mark);
        }
        try (var marked = Private.file(mark)) {
            marked.truncate(0);
        }
    }

    void close() throws IOException {
        if (file != null) {
            file.close();
            file = null;
        }
    }
}
