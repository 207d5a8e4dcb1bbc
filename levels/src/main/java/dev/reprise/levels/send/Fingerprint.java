package dev.reprise.levels.send;

import dev.reprise.levels.format.Secret;
import dev.reprise.storage.Piece;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The id of a piece's content, worked out once for all the levels and snapshots that have it. */
final class Fingerprint {
    private volatile @Nullable String id;
    private int checksum;

    /** Null until the piece has been read. */
    @Nullable
    String id() {
        return id;
    }

    /** Reads the piece into the array, and returns its id. */
    String read(Piece piece, byte[] bytes, Secret secret) throws IOException {
        int found = piece.read(bytes);
        synchronized (this) {
            if (id == null) {
                checksum = found;
                id = secret.id(bytes, piece.length);
            } else if (found != checksum) {
                throw piece.damaged("has changed since it was first copied");
            }
            return id;
        }
    }
}
