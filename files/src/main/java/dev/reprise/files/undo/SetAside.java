package dev.reprise.files.undo;

import dev.reprise.files.os.Fd;
import dev.reprise.files.os.Private;
import dev.reprise.files.os.Visit;
import java.io.IOException;
import java.nio.file.AtomicMoveNotSupportedException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import org.jspecify.annotations.Nullable;

/** Keeps what one rollback takes away, in a directory of its own, under each file's absolute path. */
final class SetAside {
    private final Path store;
    private final long mark;
    private @Nullable Path directory;
    private @Nullable Fd piece;
    private long pieceStart;
    private long pieceEnd;

    SetAside(Path store, long mark) {
        this.store = store;
        this.mark = mark;
    }

    /** Null while nothing has been set aside. */
    @Nullable
    Path directory() {
        return directory;
    }

    void take(Path path) throws IOException {
        Path place = placeFor(path.toString());
        try {
            Files.move(path, place, StandardCopyOption.ATOMIC_MOVE);
        } catch (AtomicMoveNotSupportedException e) {
            Files.copy(path, place, LinkOption.NOFOLLOW_LINKS);
            if (!Files.isSymbolicLink(place)) {
                Visit.sync(place);
            }
            Visit.sync(Private.parent(place));
            Files.delete(path);
        }
    }

    /** Bytes that follow the last ones join them in one piece. */
    void copy(Path path, long offset, byte[] bytes) throws IOException {
        if (bytes.length == 0) {
            return;
        } else if (piece == null || offset != pieceEnd) {
            finishFile();
            piece = Private.file(placeFor(path + ".from-" + offset));
            pieceStart = offset;
        }
        piece.write(offset - pieceStart, bytes);
        pieceEnd = offset + bytes.length;
    }

    /** Makes the copies durable. */
    void finishFile() throws IOException {
        if (piece != null) {
            piece.sync();
            piece.close();
            piece = null;
        }
    }

    private Path placeFor(String path) throws IOException {
        for (int attempt = 1; directory == null; attempt++) {
            Path candidate = store.resolve("set-aside/after-" + mark + "-" + attempt);
            directory = Files.exists(candidate) ? null : candidate;
        }
        Path place = Path.of(directory + path);
        while (Files.exists(place, LinkOption.NOFOLLOW_LINKS)) {
            place = Path.of(place + "~");
        }
        Private.directories(Private.parent(place));
        return place;
    }
}
