package dev.reprise.files.undo;

import dev.reprise.files.os.Content;
import dev.reprise.files.os.Node;
import dev.reprise.files.os.Private;
import dev.reprise.seam.RepriseException;
import dev.reprise.seam.UndoName;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Works out how the files were at a mark, by reading the journal backward. Nothing changes until {@link #run}. */
public final class Rollback {
    private final long mark;
    private final NavigableMap<Path, Former> plan = new TreeMap<>();

    public Rollback(Path directory, long mark) throws IOException {
        this.mark = mark;
        List<UndoFile.Entry> entries = new ArrayList<>();
        for (UndoName name : UndoName.list(directory)) {
            if (name.number() < mark) {
                continue;
            } else if (name.isLost()) {
                throw new RepriseException(
                        "What the program did to its files after this snapshot is not all on record ("
                                + name.in(directory)
                                + "). Restore a later snapshot. To restore this one regardless, put the "
                                + "files back as they were, and delete the files in " + directory + ".");
            }
            entries.addAll(UndoFile.read(name.in(directory)));
        }
        for (int i = entries.size() - 1; i >= 0; i--) {
            undo(entries.get(i));
        }
    }

    /** Whether the program has changed the path since. */
    public boolean concerns(Path path) {
        return plan.containsKey(path);
    }

    /** How long the file will be; negative if there will be none. */
    public long length(Path path) throws IOException {
        Former former = peek(path);
        return former.isFile() ? former.available() : -1;
    }

    public Content content(Path path) throws IOException {
        return peek(path).open();
    }

    /** Also cuts the file to a length that the snapshot knows. */
    public void cut(Path path, long length) throws IOException {
        if (length(path) > length) {
            Former former = former(path);
            former.state =
                    new Note(Note.Type.FILE, path, "", length, former.state.permissions(), former.state.modified());
        }
    }

    /** Why it cannot be run, by the file concerned. */
    public Map<Path, String> obstacles() throws IOException {
        Map<Path, String> obstacles = new HashMap<>();
        for (Map.Entry<Path, Former> planned : plan.entrySet()) {
            Path path = planned.getKey();
            Former former = planned.getValue();
            for (UndoFile.Entry block : former.blocks.values()) {
                byte[] unused = block.data();
            }
            if (former.isFile() && former.available() < former.length()) {
                obstacles.put(path, tooShort(path, former.source == null ? -1 : former.available(), former.length()));
            } else if (!isPermitted(path, former)) {
                obstacles.put(path, path + " cannot be put back as it was: this user may not change it. Allow that.");
            }
        }
        return obstacles;
    }

    public static String tooShort(Path path, long bytes, long expected) {
        return "The output file " + path + (bytes < 0 ? " is missing" : " has only " + bytes + " bytes") + ", and had "
                + expected + " bytes at the checkpoint. Put it back as the job left it.";
    }

    /** Returns a line for the user, if any file was changed. */
    public @Nullable String run(Journal journal) throws IOException {
        journal.markForRollback(mark);
        return new Repair(plan, journal, mark).run();
    }

    private boolean isPermitted(Path path, Former former) throws IOException {
        if (path.equals(former.source)) {
            return (former.blocks.isEmpty() && former.length() == former.sourceBytes)
                    || Files.isWritable(path)
                    || (former.state.permissions() != Node.at(path).permissions());
        } else if (Note.of(path, Node.at(path)).type() == former.state.type() && !former.isFile()) {
            return true;
        }
        Path directory = Private.parent(path);
        while (!Files.isDirectory(directory)) {
            directory = Private.parent(directory);
        }
        return Files.isWritable(directory);
    }

    private void undo(UndoFile.Entry entry) throws IOException {
        Note note = entry.note();
        switch (note.type()) {
            case ABSENT, DIRECTORY, LINK -> plan.put(note.path(), new Former(note));
            case FILE -> file(note).state = note;
            case BLOCK -> file(note).blocks.put((int) note.number(), entry);
            case RENAME -> {
                // If the old name is still in use, the rename failed, or the job died just before it.
                if (former(note.path()).state.type() == Note.Type.ABSENT) {
                    Path renamed = Path.of(note.other());
                    plan.put(note.path(), former(renamed));
                    plan.put(renamed, new Former(Note.absent(renamed)));
                }
            }
        }
    }

    /** The note that gives the file's length comes before its blocks, and so is undone after them. */
    private Former file(Note note) throws IOException {
        Former former = former(note.path());
        if (!former.isFile()) {
            former = new Former(new Note(Note.Type.FILE, note.path(), "", 0, 0, 0));
            plan.put(note.path(), former);
        }
        return former;
    }

    private Former former(Path path) throws IOException {
        Former former = peek(path);
        plan.put(path, former);
        return former;
    }

    private Former peek(Path path) throws IOException {
        Former former = plan.get(path);
        return former != null ? former : new Former(path);
    }
}
