package dev.reprise.gpu.memory;

import static dev.reprise.seam.Scannable.CHUNK_BYTES;

import java.util.ArrayList;
import java.util.List;

/** What a checkpoint needs to know of a heap's allocations. With very many, walking them would take most of its pause. */
final class Listing {
    /** Less than this crosses to the host in about the time that a scan takes to start. */
    private static final long LEAST_CHUNKED = 4 << 20;

    /** The allocator's count of them when this was made. */
    final long changes;
    /** The address and the size of each allocation. */
    final long[] words;
    /** The aligned chunks that hold any of one. A chunk is part of a page, so all of it is mapped. */
    final List<Span> chunkedRuns = new ArrayList<>();

    private long bytes;
    private int count;
    private long runStart;
    private long runEnd;

    Listing(Allocator allocator) {
        changes = allocator.changes();
        words = new long[2 * allocator.allocations().size()];
        for (Span allocation : allocator.allocations()) {
            add(allocation);
        }
        endRun();
    }

    /** Whether the heap is saved as a {@link ChunkedRegion}. */
    boolean isWorthChunking() {
        return bytes >= LEAST_CHUNKED;
    }

    private void add(Span allocation) {
        words[count++] = allocation.address();
        words[count++] = allocation.bytes();
        bytes += allocation.bytes();
        long start = allocation.address() & -CHUNK_BYTES;
        if (start > runEnd) {
            endRun();
            runStart = start;
        }
        runEnd = Allocator.roundUp(allocation.end(), CHUNK_BYTES);
    }

    private void endRun() {
        if (runEnd > runStart) {
            chunkedRuns.add(new Span(runStart, runEnd - runStart));
        }
    }
}
