package dev.reprise.seam;

import java.nio.ByteBuffer;

/** A named run of bytes in a snapshot, and the way to the memory where those bytes live. */
public interface Region {
    /** Unique within a snapshot. Any text: it is never used as a path. */
    String name();

    long size();

    /**
     * Opens a way between this region and one worker's staging buffer. Many workers do so at once. Each has one port
     * open at a time, which it uses and closes on the thread that opened it.
     *
     * @param staging direct and page-aligned, a whole number of pages long, and valid until the port is closed; the
     *     port leaves its position and limit alone
     */
    Port open(ByteBuffer staging);

    /** Copies between a region and a staging buffer. A copy is complete when its method returns, unless it says otherwise. */
    interface Port extends AutoCloseable {
        /** Copies {@code length} bytes from {@code offset} in the region to index {@code at} of the buffer. */
        void drain(long offset, int at, int length);

        /** Copies {@code length} bytes from index {@code at} of the buffer to {@code offset} in the region. */
        void fill(long offset, int at, int length);

        /** As {@link #drain}, but it may go on until {@link #await} or {@link #close}. */
        default void startDrain(long offset, int at, int length) {
            drain(offset, at, length);
        }

        /** As {@link #fill}, likewise. */
        default void startFill(long offset, int at, int length) {
            fill(offset, at, length);
        }

        /** Returns when all that was started is complete. */
        default void await() {}

        /** Starts to fill whole chunks with copies of eight little-endian bytes, and returns true, if that needs no staging. */
        default boolean set(long offset, int length, long pattern) {
            return false;
        }

        @Override
        default void close() {}
    }
}
