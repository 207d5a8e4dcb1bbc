package dev.reprise.storage;

import dev.reprise.seam.Region;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Some chunks of a stored region, and where they are in memory.
 *
 * @param memory holds just those chunks, end to end
 * @param chunks their indexes in the stored region, ascending; null for all
 * @param isResolved whether each is known to need writing, with any digest that it is to have in place
 */
@SuppressWarnings("ArrayRecordComponent") // Parts are never compared.
record Part(Region memory, StoredRegion stored, int @Nullable [] chunks, boolean isResolved) {
    static Part whole(Region memory, StoredRegion stored) {
        return new Part(memory, stored, null, false);
    }

    /** Chunks that need writing, from memory that holds the whole region. */
    static Part chosen(Region memory, StoredRegion stored, int[] chunks) {
        return new Part(new Selection(memory, stored.chunkBytes, chunks), stored, chunks, true);
    }

    int count() {
        return chunks == null ? stored.chunkCount : chunks.length;
    }

    /** The index in the stored region of one of its chunks. */
    int chunk(int index) {
        return chunks == null ? index : chunks[index];
    }

    /** The bytes of a run of its chunks. */
    int bytes(int first, int count) {
        return (count - 1) * stored.chunkBytes + stored.length(chunk(first + count - 1));
    }

    Part slice(int from, int to) {
        int[] own = Selection.range(from, to);
        int[] theirs = chunks == null ? own : Arrays.copyOfRange(chunks, from, to);
        return new Part(new Selection(memory, stored.chunkBytes, own), stored, theirs, isResolved);
    }

    Part in(Region copy) {
        return new Part(copy, stored, chunks, isResolved);
    }
}
