package dev.reprise.gpu.image;

import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.Set;
import net.jpountz.lz4.LZ4Factory;

/** Walks the images in a fatbin. NVIDIA does not document the format; these offsets are those of nvcc's output. */
final class Fatbin {
    static final int MAGIC = 0xba55ed50;
    static final int HEADER = 16;

    private static final int HEADER_BYTES = 6;
    private static final int BODY_BYTES = 8;

    private static final int ENTRY_KIND = 0;
    private static final int ENTRY_HEADER_BYTES = 4;
    private static final int ENTRY_BODY_BYTES = 8;
    private static final int ENTRY_PACKED_BYTES = 16;
    private static final int ENTRY_ARCHITECTURE = 28;
    private static final int ENTRY_FLAGS = 40;
    private static final int ENTRY_UNPACKED_BYTES = 56;

    private static final int PTX = 1;
    private static final int CUBIN = 2;
    private static final long LZ4 = 0x2000;
    private static final long OTHER_COMPRESSION = 0xd000;

    private Fatbin() {}

    static long length(ByteBuffer header) {
        return header.getChar(HEADER_BYTES) + header.getLong(BODY_BYTES);
    }

    static void read(ByteBuffer fatbin, ModuleImage found) {
        Set<Integer> architectures = new HashSet<>();
        Set<Integer> inspected = new HashSet<>();
        for (int entry = fatbin.getChar(HEADER_BYTES); entry < length(fatbin); ) {
            int start = entry + fatbin.getInt(entry + ENTRY_HEADER_BYTES);
            ByteBuffer body = fatbin.slice(start, Math.toIntExact(fatbin.getLong(entry + ENTRY_BODY_BYTES)));
            if (start <= entry) {
                throw new IllegalArgumentException("A fatbin entry has no header");
            }
            int kind = fatbin.getChar(entry + ENTRY_KIND);
            long flags = fatbin.getLong(entry + ENTRY_FLAGS);
            int architecture = fatbin.getInt(entry + ENTRY_ARCHITECTURE);
            architectures.add(architecture);
            if ((kind == PTX || kind == CUBIN) && (flags & OTHER_COMPRESSION) == 0) {
                found.read((flags & LZ4) == 0 ? body : unpack(fatbin, entry, body));
                inspected.add(architecture);
            }
            entry = start + body.capacity();
        }
        // The images for one architecture come from the same source, so one that can be read speaks for the rest.
        if (inspected.isEmpty() || !inspected.containsAll(architectures)) {
            found.foundUnreadablePart();
        }
    }

    private static ByteBuffer unpack(ByteBuffer fatbin, int entry, ByteBuffer body) {
        ByteBuffer image = ByteBuffer.allocate(Math.toIntExact(fatbin.getLong(entry + ENTRY_UNPACKED_BYTES)));
        body.limit(fatbin.getInt(entry + ENTRY_PACKED_BYTES));
        LZ4Factory.safeInstance().safeDecompressor().decompress(body, image);
        return image.flip();
    }
}
