package dev.reprise.files.undo;

import dev.reprise.files.os.Node;
import dev.reprise.seam.RepriseException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The files that the job changed last, and so is likely to change again. A journal that has come from another node may
 * lack its end, and their times then show whether that matters.
 */
public final class RecentFiles {
    private static final int MOST = 256;

    private final Set<Path> paths = new LinkedHashSet<>();
    private boolean isOn;
    private List<String> atMark = List.of();
    private List<String> expected = List.of();
    private @Nullable Path doubt;

    /** A file has changed since the snapshot, and the journal cannot put it back. */
    public static final class UnrecordedChange extends RepriseException {
        UnrecordedChange(String message) {
            super(message);
        }
    }

    /** For a job with other levels; it costs a {@code stat} of each in the pause. */
    public synchronized void turnOn() {
        isOn = true;
    }

    synchronized void add(Path path) {
        if (isOn) {
            paths.remove(path);
            paths.add(path);
            if (paths.size() > MOST) {
                paths.remove(paths.iterator().next());
            }
        }
    }

    synchronized void mark() throws IOException {
        atMark = new ArrayList<>();
        for (Path path : paths) {
            Node node = Node.at(path);
            if (node.kind() == Node.Kind.FILE || node.kind() == Node.Kind.ABSENT) {
                atMark.add(node.modified() + " " + path);
            }
        }
    }

    /** Each as its time at the last checkpoint and its path, for the snapshot to keep. */
    public synchronized List<String> lines() {
        return atMark;
    }

    /**
     * Takes the {@link #lines} of the snapshot that is being restored.
     *
     * @param doubt the file that says that the journal may lack its end; null if it is whole
     */
    public synchronized void restore(List<String> lines, @Nullable Path doubt) {
        this.doubt = doubt;
        expected = doubt == null ? List.of() : lines;
        for (String line : lines) {
            add(pathOf(line));
        }
    }

    /** Throws if one that the restore does not see to has changed. One that is gone may have been collected. */
    public synchronized void check(Predicate<Path> isSeenTo) throws IOException {
        for (String line : expected) {
            Path path = pathOf(line);
            Node node = Node.at(path);
            if (node.kind() == Node.Kind.FILE && !line.startsWith(node.modified() + " ") && !isSeenTo.test(path)) {
                throw new UnrecordedChange(path
                        + " has changed since the snapshot, and the record of that was lost with the job's node. "
                        + "If the program does not depend on what it holds, delete " + doubt + " and restore again.");
            }
        }
    }

    private static Path pathOf(String line) {
        return Path.of(line.substring(line.indexOf(' ') + 1));
    }
}
