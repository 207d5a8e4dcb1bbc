package dev.reprise.gpu.memory;

import static dev.reprise.seam.Scannable.CHUNK_BYTES;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** Where a region's chunks are. A kernel that reads them holds its monitor, as a wild read would end the context. */
final class ChunkAddresses {
    private final List<Span> runs;
    /** The index of each run's first chunk, and last the number of chunks. */
    private final int[] firsts;

    private final BitSet gone = new BitSet();

    /** @param runs of whole chunks, in address order */
    ChunkAddresses(List<Span> runs) {
        this.runs = runs;
        firsts = new int[runs.size() + 1];
        for (int run = 0; run < runs.size(); run++) {
            firsts[run + 1] = firsts[run] + (int) (runs.get(run).bytes() / CHUNK_BYTES);
        }
    }

    int count() {
        return firsts[runs.size()];
    }

    /** Gives the addresses of chunks {@code from} to {@code to}, and 0 for each that is gone. */
    synchronized void get(int from, int to, long[] into, int at) {
        int found = Arrays.binarySearch(firsts, from);
        for (int run = found >= 0 ? found : -found - 2, chunk = from; chunk < to; run++) {
            long address = runs.get(run).address() + (long) (chunk - firsts[run]) * CHUNK_BYTES;
            for (int end = Math.min(to, firsts[run + 1]); chunk < end; chunk++, address += CHUNK_BYTES) {
                into[at + chunk - from] = address;
            }
        }
        for (int chunk = gone.nextSetBit(from); chunk >= 0 && chunk < to; chunk = gone.nextSetBit(chunk + 1)) {
            into[at + chunk - from] = 0;
        }
    }

    /** For pages that are about to be unmapped. */
    synchronized void remove(Span pages) {
        gone.set(countBelow(pages.address()), countBelow(pages.end()));
    }

    private int countBelow(long address) {
        int found = Collections.binarySearch(runs, new Span(address, 0), Comparator.comparingLong(Span::address));
        int run = found >= 0 ? found : -found - 2;
        return run < 0
                ? 0
                : firsts[run]
                        + (int) ((Math.min(address, runs.get(run).end())
                                        - runs.get(run).address())
                                / CHUNK_BYTES);
    }
}
