package dev.reprise.storage;

import dev.reprise.seam.Region;
import java.nio.ByteBuffer;

/** Some chunks of a region, in ascending order, end to end. It is drained from the start of a chunk. */
final class Selection implements Region {
    private final Region whole;
    private final int chunkBytes;
    private final int[] chunks;

    Selection(Region whole, int chunkBytes, int[] chunks) {
        this.whole = whole;
        this.chunkBytes = chunkBytes;
        this.chunks = chunks;
    }

    static int[] range(int from, int to) {
        int[] chunks = new int[to - from];
        for (int i = 0; i < chunks.length; i++) {
            chunks[i] = from + i;
        }
        return chunks;
    }

    @Override
    public String name() {
        return whole.name();
    }

    @Override
    public long size() {
        int last = chunks.length - 1;
        return last < 0
                ? 0
                : (long) last * chunkBytes + Math.min(chunkBytes, whole.size() - (long) chunks[last] * chunkBytes);
    }

    @Override
    public Port open(ByteBuffer staging) {
        Port port = whole.open(staging);
        return new DrainPort() {
            @Override
            public void drain(long offset, int at, int length) {
                startDrain(offset, at, length);
                await();
            }

            @Override
            public void await() {
                port.await();
            }

            @Override
            public void startDrain(long offset, int at, int length) {
                int first = (int) (offset / chunkBytes);
                for (int done = 0; done < length; ) {
                    int run = 1;
                    while (done + run * chunkBytes < length && chunks[first + run] == chunks[first] + run) {
                        run++;
                    }
                    int bytes = Math.min(run * chunkBytes, length - done);
                    port.startDrain((long) chunks[first] * chunkBytes, at + done, bytes);
                    first += run;
                    done += bytes;
                }
            }

            @Override
            public void close() {
                port.close();
            }
        };
    }
}
