package dev.reprise.gpu.memory;

import dev.reprise.cuda.Driver;
import java.nio.ByteBuffer;
import java.util.List;

/** The contents of one context's allocations. */
public class DeviceRegion extends StreamedRegion {
    private final Driver driver;
    private final List<Span> runs;
    private final Front front;

    DeviceRegion(Driver driver, long realContext, Heap heap) {
        this(driver, realContext, ArenaFormat.regionName(heap), ArenaFormat.runs(heap), heap.front);
    }

    /** For memory outside the arena. The runs lie end to end in the region, and none is empty. */
    public DeviceRegion(Driver driver, long realContext, String name, List<Span> runs) {
        this(driver, realContext, name, runs, new Front());
    }

    DeviceRegion(Driver driver, long realContext, String name, List<Span> runs, Front front) {
        super(driver, realContext, name, sizes(runs));
        this.driver = driver;
        this.runs = runs;
        this.front = front;
    }

    @Override
    protected void copyAsync(
            int piece, long offset, ByteBuffer staging, int at, int bytes, boolean toHost, long stream) {
        if (toHost) {
            driver.memcpyDtoHAsync(staging, at, runs.get(piece).address() + offset, bytes, stream);
        } else {
            driver.memcpyHtoDAsync(awaitMapped(piece, offset, bytes), staging, at, bytes, stream);
        }
    }

    /** Returns the address of some bytes once a restore has mapped them. */
    final long awaitMapped(int piece, long offset, int bytes) {
        long address = runs.get(piece).address() + offset;
        front.await(address + bytes);
        return address;
    }

    private static long[] sizes(List<Span> runs) {
        long[] sizes = new long[runs.size()];
        for (int i = 0; i < sizes.length; i++) {
            sizes[i] = runs.get(i).bytes();
        }
        return sizes;
    }
}
