package dev.reprise.gpu.memory;

import dev.reprise.cuda.Driver;
import dev.reprise.seam.Scannable;
import dev.reprise.seam.Scanner;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * The aligned chunks of a context's addresses that hold any of its allocations. A chunk keeps its contents and its
 * digest whatever is allocated or freed around it.
 */
final class ChunkedRegion extends DeviceRegion implements Scannable {
    private final Driver driver;
    private final Heap heap;
    private final Loans loans;
    private final boolean isPause;
    private final long context;
    final ChunkAddresses addresses;

    ChunkedRegion(Driver driver, long realContext, Heap heap, Loans loans, boolean isPause) {
        super(driver, realContext, ArenaFormat.chunkedName(heap), heap.listing().chunkedRuns, heap.front);
        this.driver = driver;
        this.heap = heap;
        this.loans = loans;
        this.isPause = isPause;
        context = realContext;
        addresses = new ChunkAddresses(heap.listing().chunkedRuns, size());
        heap.listed = addresses;
    }

    @Override
    public @Nullable Scanner scanner(ByteBuffer key) {
        return Scan.open(driver, context, heap, loans, addresses, key, isPause);
    }

    @Override
    protected boolean setAsync(int piece, long offset, int bytes, long pattern, long stream) {
        driver.scans().setAsync(awaitMapped(piece, offset, bytes), bytes, pattern, stream);
        return true;
    }
}
