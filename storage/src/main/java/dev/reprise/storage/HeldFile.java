package dev.reprise.storage;

import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.List;

/**
 * An open file of a store, as far as it had been written.
 *
 * @param identities see {@link Piece#identities}
 */
record HeldFile(Path path, FileChannel channel, long bytes, List<Object> identities) {
    String name() {
        return String.valueOf(path.getFileName());
    }
}
