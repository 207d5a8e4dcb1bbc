package dev.reprise.storage;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.HashMap;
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

    private ChunkTable() {}

    static byte[] encode(Map<String, StoredRegion> regions) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(bytes);
        out.writeInt(regions.size());
        for (Map.Entry<String, StoredRegion> region : regions.entrySet()) {
            out.writeInt(region.getKey().length());
            out.writeChars(region.getKey());
            out.writeLong(region.getValue().size);
            out.writeInt(region.getValue().chunkBytes);
            out.write(region.getValue().entries.array());
        }
        return bytes.toByteArray();
    }

    static Map<String, StoredRegion> decode(byte[] bytes) throws IOException {
        DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes));
        Map<String, StoredRegion> regions = new HashMap<>();
        for (int left = in.readInt(); left > 0; left--) {
            char[] name = new char[in.readInt()];
            for (int i = 0; i < name.length; i++) {
                name[i] = in.readChar();
            }
            StoredRegion region = new StoredRegion(in.readLong(), in.readInt());
            in.readFully(region.entries.array());
            regions.put(new String(name), region);
        }
        return regions;
    }
}
