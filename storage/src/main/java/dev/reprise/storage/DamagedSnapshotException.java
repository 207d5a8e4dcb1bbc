package dev.reprise.storage;

import dev.reprise.seam.RepriseException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A snapshot is not as it was written: a byte or a file is changed, missing or extra. */
public final class DamagedSnapshotException extends RepriseException {
    /** For one that another process has met. */
    public DamagedSnapshotException(String message) {
        super(message);
    }

    public DamagedSnapshotException(Path file, String fault) {
        this(file, fault, null);
    }

    DamagedSnapshotException(Path file, String fault, @Nullable Throwable cause) {
        super("The snapshot is damaged: " + file + " " + fault + ".", cause);
    }
}
