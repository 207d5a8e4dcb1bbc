package dev.reprise.seam;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Names a file of a job's undo journal. Snapshots up to its number need it, and later ones do not.
 *
 * @param isLost the file only marks a gap
 */
public record UndoName(long number, boolean isLost) implements Comparable<UndoName> {
    private static final String KEPT = ".undo";
    private static final String LOST = ".lost";

    /** Oldest first, and none if there is no such directory. */
    public static List<UndoName> list(Path directory) {
        List<UndoName> names = new ArrayList<>();
        String[] entries = directory.toFile().list();
        for (String entry : entries == null ? new String[0] : entries) {
            UndoName name = parse(entry);
            if (name != null) {
                names.add(name);
            }
        }
        Collections.sort(names);
        return names;
    }

    /** Null for someone else's file. */
    public static @Nullable UndoName parse(String file) {
        try {
            return file.endsWith(KEPT) || file.endsWith(LOST)
                    ? new UndoName(Long.parseLong(file, 0, file.lastIndexOf('.'), 10), file.endsWith(LOST))
                    : null;
        } catch (NumberFormatException e) {
            return null;
        }
    }

    public Path in(Path directory) {
        return directory.resolve(toString());
    }

    @Override
    public String toString() {
        return number + (isLost ? LOST : KEPT);
    }

    @Override
    public int compareTo(UndoName other) {
        return number != other.number ? Long.compare(number, other.number) : Boolean.compare(isLost, other.isLost);
    }
}
