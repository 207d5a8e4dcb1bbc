package dev.reprise.storage;

import dev.reprise.seam.Scannable;
import java.nio.ByteBuffer;
import java.util.Collection;

/**
 * The file that lets a later snapshot share this one's chunks. It has the {@link Key}, and
 * then the {@link Digests} of each region that has a whole chunk, in the order of the chunk table.
 */
final class DigestTable {
    static final String FILE = "digests";

    private DigestTable() {}

    static ByteBuffer encode(Key key, Collection<StoredRegion> regions, Scratch scratch) {
        long bytes = Scannable.KEY_BYTES;
        for (StoredRegion region : regions) {
            bytes += region.digests == null ? 0 : region.digests.bytes.capacity();
        }
        ByteBuffer out = scratch.take(bytes).put(key.bytes.slice());
        for (StoredRegion region : regions) {
            if (region.digests != null) {
                out.put(region.digests.bytes.slice());
            }
        }
        return out.flip();
    }

    /** Gives the regions their digests, which stay in the buffer. */
    static Key decode(ByteBuffer in, Collection<StoredRegion> regions) {
        Key key = new Key(ChunkTable.next(in, Scannable.KEY_BYTES));
        for (StoredRegion region : regions) {
            if (region.mayHaveDigests()) {
                region.digests = new Digests(ChunkTable.next(in, region.chunkCount * Scannable.DIGEST_BYTES));
            }
        }
        return key;
    }
}
