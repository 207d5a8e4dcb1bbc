package dev.reprise.storage;

import dev.reprise.seam.Region;
import java.nio.ByteBuffer;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;

/** A stored region as memory to drain, so that its chunks can be written to other files. */
record RereadRegion(String name, StoredRegion stored, OpenFiles files) implements Region {
    /** The chunks of a region that lie in the open files. Writing them gives them new entries in the same region. */
    static Part part(String name, StoredRegion region, OpenFiles files) {
        int[] chunks = IntStream.range(0, region.chunkCount)
                .filter(chunk -> {
                    Chunk entry = Chunk.read(region.entries, chunk);
                    return entry.encoding() != Chunk.CONSTANT && files.isOpen(entry.file());
                })
                .toArray();
        return Part.chosen(new RereadRegion(name, region, files), region, chunks);
    }

    @Override
    public long size() {
        return stored.size;
    }

    @Override
    public Port open(ByteBuffer staging) {
        ChunkReader reader = new ChunkReader(files, staging.capacity(), new AtomicLong());
        return new DrainPort() {
            @Override
            public void drain(long offset, int at, int length) {
                reader.load(
                        stored,
                        (int) (offset / stored.chunkBytes),
                        StoredRegion.chunkCount(length, stored.chunkBytes),
                        0);
                staging.put(at, reader.staging(), 0, length);
            }

            @Override
            public void close() {
                reader.close();
            }
        };
    }
}
