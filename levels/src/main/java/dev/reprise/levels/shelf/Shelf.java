package dev.reprise.levels.shelf;

import dev.reprise.storage.Failures;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.util.List;
import java.util.regex.Pattern;

/**
 * A place for objects, in folders. An object appears whole or not at all. Any number of threads may use one, and a
 * failure's message is for the user.
 */
public interface Shelf {
    /** The most that an object, or a listing, may hold. */
    int MOST_BYTES = 64 << 20;

    Pattern FOLDER = Pattern.compile("[0-9a-f]{12}(-undo|-jobs)?");
    Pattern NAME = Pattern.compile("[a-z0-9][a-z0-9-]{0,99}");

    /** It has no room. */
    final class Full extends IOException {
        public Full(String message) {
            super(message);
        }
    }

    /** As in "the partner node7:7400". */
    String name();

    /** Whether it is another node's, which is quicker to ask than a global store. */
    boolean isNear();

    /** How many requests at a time keep it busy. */
    default int lanes() {
        return Math.max(3, Math.min(8, Runtime.getRuntime().availableProcessors() / 2));
    }

    List<String> folders() throws IOException;

    /** Empty if there is no such folder. */
    List<String> list(String folder) throws IOException;

    /** Throws {@link NoSuchFileException} if there is none. */
    byte[] get(String folder, String name) throws IOException;

    /**
     * Stores the start of an array.
     *
     * @param isCommit all that was put before is durable before this appears, and so is this when the call returns
     */
    void put(String folder, String name, byte[] bytes, int length, boolean isCommit) throws IOException;

    /** Durably. It passes over those that are gone. */
    void delete(String folder, List<String> names) throws IOException;

    /** A failure in the user's words, without a full stop. */
    static String why(IOException failure) {
        String text = failure instanceof FileSystemException ? Failures.explain(failure) : failure.getMessage();
        return text == null ? failure.toString() : text.replaceFirst("\\.$", "");
    }
}
