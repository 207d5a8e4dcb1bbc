package dev.reprise.storage;

import dev.reprise.seam.Scannable;
import java.nio.ByteBuffer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A region as the chunk table knows it: cut into chunks of one size, of which the last may be shorter. */
final class StoredRegion {
    final long size;
    final int chunkBytes;
    final int chunkCount;
    /** Each an encoded {@link Chunk}. */
    final ByteBuffer entries;
    /** Null if its chunks are shared with no other snapshot. */
    @Nullable
    Digests digests;

    StoredRegion(long size, int chunkBytes, ByteBuffer entries) {
        this.size = size;
        this.chunkBytes = chunkBytes;
        this.entries = entries;
        chunkCount = chunkCount(size, chunkBytes);
    }

    /** One whose chunks are yet to be written, with room for digests if it has a whole chunk. */
    static StoredRegion shareable(long size, Scratch scratch) {
        ByteBuffer entries = scratch.take((long) chunkCount(size, Scannable.CHUNK_BYTES) * Chunk.ENTRY_BYTES);
        StoredRegion region = new StoredRegion(size, Scannable.CHUNK_BYTES, entries);
        if (region.mayHaveDigests()) {
            region.digests = new Digests(scratch, region.chunkCount);
        }
        return region;
    }

    static int chunkCount(long size, int chunkBytes) {
        return Math.toIntExact((size + chunkBytes - 1) / chunkBytes);
    }

    boolean mayHaveDigests() {
        return size >= chunkBytes;
    }

    Digests requireDigests() {
        return Objects.requireNonNull(digests);
    }

    long offset(int chunk) {
        return (long) chunk * chunkBytes;
    }

    int length(int chunk) {
        return (int) Math.min(chunkBytes, size - offset(chunk));
    }
}
