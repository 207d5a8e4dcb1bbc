package dev.reprise.storage;

import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * The file that lists a snapshot's regions and their chunks. Big-endian: a count of regions (4 bytes), then for each
 *
 * <pre>
 * | name's length: 4 | name: UTF-16 | size: 8 | chunkBytes: 4 | a {@link Chunk} for each chunk |
 * </pre>
 */
final class ChunkTable {
    static final String FILE = "chunks";
    private static final int HEAD_BYTES = 16;

    private ChunkTable() {}

    static ByteBuffer encode(Map<String, StoredRegion> regions, Scratch scratch) {
        long bytes = Integer.BYTES;
        for (Map.Entry<String, StoredRegion> region : regions.entrySet()) {
            bytes += HEAD_BYTES
                    + 2L * region.getKey().length()
                    + region.getValue().entries.capacity();
        }
        ByteBuffer out = scratch.take(bytes).putInt(regions.size());
        for (Map.Entry<String, StoredRegion> region : regions.entrySet()) {
            out.putInt(region.getKey().length());
            for (int i = 0; i < region.getKey().length(); i++) {
                out.putChar(region.getKey().charAt(i));
            }
            StoredRegion stored = region.getValue();
            out.putLong(stored.size).putInt(stored.chunkBytes).put(stored.entries.slice());
        }
        return out.flip();
    }

    /** In the table's order. The entries stay in the buffer. */
    static Map<String, StoredRegion> decode(ByteBuffer in) {
        Map<String, StoredRegion> regions = new LinkedHashMap<>();
        for (int left = in.getInt(); left > 0; left--) {
            char[] name = new char[in.getInt()];
            for (int i = 0; i < name.length; i++) {
                name[i] = in.getChar();
            }
            long size = in.getLong();
            int chunkBytes = in.getInt();
            regions.put(
                    new String(name),
                    new StoredRegion(
                            size, chunkBytes, next(in, StoredRegion.chunkCount(size, chunkBytes) * Chunk.ENTRY_BYTES)));
        }
        return regions;
    }

    /** Moves past some bytes, and returns them. */
    static ByteBuffer next(ByteBuffer in, int bytes) {
        ByteBuffer slice = in.slice(in.position(), bytes);
        in.position(in.position() + bytes);
        return slice;
    }
}
