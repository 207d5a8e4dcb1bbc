package dev.reprise.seam;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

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
            if (entry.endsWith(KEPT) || entry.endsWith(LOST)) {
                try {
                    names.add(new UndoName(Long.parseLong(entry, 0, entry.lastIndexOf('.'), 10), entry.endsWith(LOST)));
                } catch (NumberFormatException e) {
                    // Someone else's file.
                }
            }
        }
        Collections.sort(names);
        return names;
    }

    public Path in(Path directory) {
        return directory.resolve(number + (isLost ? LOST : KEPT));
    }

    @Override
    public int compareTo(UndoName other) {
        return number != other.number ? Long.compare(number, other.number) : Boolean.compare(isLost, other.isLost);
    }
}
