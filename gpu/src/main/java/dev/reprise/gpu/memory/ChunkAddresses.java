package dev.reprise.gpu.memory;

import static dev.reprise.seam.Scannable.CHUNK_BYTES;

import java.nio.LongBuffer;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where a region's chunks are. A kernel that reads them holds its monitor, as a wild read would end the context. */
final class ChunkAddresses {
    private final long[] addresses;
    private final BitSet gone = new BitSet();

    /** @param runs of whole chunks, in address order */
    ChunkAddresses(List<Span> runs, long bytes) {
        addresses = new long[(int) (bytes / CHUNK_BYTES)];
        int chunk = 0;
        for (Span run : runs) {
            for (long address = run.address(), end = run.end(); address < end; address += CHUNK_BYTES) {
                addresses[chunk++] = address;
            }
        }
    }

    int count() {
        return addresses.length;
    }

    /** Puts the addresses of some chunks, or of all for null, in a table. One that is gone has 0. */
    synchronized void write(int @Nullable [] chunks, LongBuffer table) {
        if (chunks == null) {
            table.put(0, addresses);
            for (int chunk = gone.nextSetBit(0); chunk >= 0; chunk = gone.nextSetBit(chunk + 1)) {
                table.put(chunk, 0);
            }
            return;
        }
        long[] chosen = new long[chunks.length];
        for (int i = 0; i < chunks.length; i++) {
            chosen[i] = gone.get(chunks[i]) ? 0 : addresses[chunks[i]];
        }
        table.put(0, chosen);
    }

    /** For pages that are about to be unmapped. */
    synchronized void remove(Span pages) {
        gone.set(countBelow(pages.address()), countBelow(pages.end()));
    }

    private int countBelow(long address) {
        int found = Arrays.binarySearch(addresses, address);
        return found >= 0 ? found : -found - 1;
    }
}
