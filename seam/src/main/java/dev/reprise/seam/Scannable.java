package dev.reprise.seam;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** A region of whole chunks that can be digested, and copied, where it lives: far faster than it can be drained. */
public interface Scannable extends Region {
    int CHUNK_BYTES = 256 << 10;

    /** Five little-endian longs, as docs/format.md defines them. All are 0 for a chunk that was passed over. */
    int DIGEST_BYTES = 40;

    int KEY_BYTES = CHUNK_BYTES + 32;

    /**
     * Returns null if it cannot be scanned just now.
     *
     * @param key a direct buffer
     */
    @Nullable
    Scanner scanner(ByteBuffer key);
}
