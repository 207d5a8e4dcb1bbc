package dev.reprise.storage;

import java.nio.ByteBuffer;

/**
 * One entry of the chunk table: where a piece of a region is stored, and how.
 *
 * <pre>
 * 0        8      12            16         20        22         24
 * | offset | file | storedBytes | checksum | padding | encoding |
 * </pre>
 *
 * @param offset where in the file the padding starts; the stored bytes follow it
 * @param file the number of a data file
 * @param checksum the CRC32C of the padding and the stored bytes
 */
record Chunk(long offset, int file, int storedBytes, int checksum, int padding, int encoding) {
    static final int ENTRY_BYTES = 24;

    static final int CONSTANT = 0;
    static final int RAW = 1;
    static final int LZ4 = 2;

    /** One that repeats eight little-endian bytes, which take the place of the offset. */
    static Chunk constant(long pattern) {
        return new Chunk(pattern, 0, 0, 0, 0, CONSTANT);
    }

    static Chunk read(ByteBuffer entries, int index) {
        int at = index * ENTRY_BYTES;
        return new Chunk(
                entries.getLong(at),
                entries.getInt(at + 8),
                entries.getInt(at + 12),
                entries.getInt(at + 16),
                entries.getChar(at + 20),
                entries.getChar(at + 22));
    }

    void write(ByteBuffer entries, int index) {
        int at = index * ENTRY_BYTES;
        entries.putLong(at, offset)
                .putInt(at + 8, file)
                .putInt(at + 12, storedBytes)
                .putInt(at + 16, checksum)
                .putChar(at + 20, (char) padding)
                .putChar(at + 22, (char) encoding);
    }

    // These serve loops over all chunks, which mostly run before the JIT could do away with a record.

    static boolean isConstant(ByteBuffer entries, int index) {
        return entries.getChar(index * ENTRY_BYTES + 22) == CONSTANT;
    }

    /** Adds an entry's {@link #span} to the element for its file. */
    static void addSpan(ByteBuffer entries, int index, long[] byFile) {
        long fileAndStored = entries.getLong(index * ENTRY_BYTES + 8);
        byFile[(int) (fileAndStored >>> Integer.SIZE)] +=
                (int) fileAndStored + entries.getChar(index * ENTRY_BYTES + 20);
    }

    /** The bytes it takes up in its file. */
    int span() {
        return padding + storedBytes;
    }

    long pattern() {
        return offset;
    }

    /** Whether its span is just the region's bytes. */
    boolean isPlain() {
        return encoding == RAW && padding == 0;
    }

    /** Whether it comes right after another in their file, or is the same constant. */
    boolean follows(Chunk before) {
        return (encoding == CONSTANT) == (before.encoding == CONSTANT)
                && file == before.file
                && offset == before.offset + before.span();
    }
}
