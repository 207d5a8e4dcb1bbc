package dev.reprise.seam;

import java.nio.ByteBuffer;

/**
 * Scans a region, even while the program runs; it then passes over the chunks that the program has freed. The program
 * may have to wait until it is closed. Digests go to direct buffers, from index 0.
 */
public interface Scanner extends AutoCloseable {
    /**
     * Borrows room for copies of this many chunks, or of as many as can be spared, and returns how many it has room for
     * now. The room stays for the region's next scanner in this checkpoint, unless the program needs it.
     */
    int borrow(int chunks);

    /** Digests every chunk. */
    void digest(ByteBuffer digests);

    /**
     * Copies chunks to the borrowed room, and digests the copies. Returns them end to end, to be drained before the next
     * copy and before {@link #close}, whatever the program does meanwhile. Its ports may leave their buffers pinned, so
     * those must never be unmapped.
     */
    Region copy(int[] chunks, ByteBuffer digests);

    /** As {@link #copy}, for every chunk. */
    Region copyAll(ByteBuffer digests);

    /** Whether the program is waiting for it to be closed. */
    boolean isRecalled();

    @Override
    void close();
}
