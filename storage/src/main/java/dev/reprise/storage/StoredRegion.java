package dev.reprise.storage;

import java.nio.ByteBuffer;

/** A region as the chunk table knows it: cut into chunks of one size, of which the last may be shorter. */
final class StoredRegion {
    final long size;
    final int chunkBytes;
    final int chunkCount;
    /** Kept encoded, to take little of the job's heap. */
    final ByteBuffer entries;

    StoredRegion(long size, int chunkBytes) {
        this.size = size;
        this.chunkBytes = chunkBytes;
        chunkCount = Math.toIntExact((size + chunkBytes - 1) / chunkBytes);
        entries = ByteBuffer.allocate(Math.multiplyExact(chunkCount, Chunk.ENTRY_BYTES));
    }

    long offset(int chunk) {
        return (long) chunk * chunkBytes;
    }

    int length(int chunk) {
        return (int) Math.min(chunkBytes, size - offset(chunk));
    }
}
