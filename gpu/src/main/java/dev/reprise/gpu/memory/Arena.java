package dev.reprise.gpu.memory;

import dev.reprise.cuda.Driver;
import dev.reprise.cuda.DriverException;
import dev.reprise.replay.Handles;
import dev.reprise.seam.Region;
import dev.reprise.seam.RegionSource;
import dev.reprise.seam.RepriseException;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The program's device memory, at fixed addresses. Each context has a range of its own. Contexts are given by their
 * stable handles. Not thread-safe.
 */
public final class Arena {
    static final long START = 0x2000_0000_0000L;

    /** Below where Linux loads executables. */
    static final long END = 0x5000_0000_0000L;

    private static final int OUT_OF_MEMORY = 2;

    /** Others may need what the arena keeps of freed memory, so that is little. */
    private static final long MOST_IDLE = 32L << 20;

    /** Giving back memory that a stream has freed takes a wait, which such a free promises to spare. */
    private static final long MOST_IDLE_IN_ORDER = 2L << 30;

    /** With less, a first checkpoint has little to gain from scanning before its pause. */
    private static final long LEAST_FOR_EARLY_KERNEL = 32L << 20;

    private final Driver driver;
    private final Runnable awaitFrees;
    private final TreeMap<Long, Heap> heaps = new TreeMap<>();

    /** @param awaitFrees returns when no work can still use memory given to {@link #freeInOrder} */
    public Arena(Driver driver, Runnable awaitFrees) {
        this.driver = driver;
        this.awaitFrees = awaitFrees;
    }

    /** The pitch of rows of this width. */
    public static long pitch(long width) {
        return Allocator.roundUp(width, Allocator.ALIGNMENT);
    }

    /** Gives a context the lowest unused range, unless it has one. */
    public void open(long context, int device) {
        if (heapOf(context) == null) {
            openFrom(START, context, device);
        }
    }

    /** Frees the memory of a destroyed context. */
    public void close(long context) {
        Heap heap = heapOf(context);
        if (heap != null) {
            heaps.remove(heap.base);
            heap.close();
        }
    }

    /** Returns 0 if the context has no range and can get none. Fails as {@code cuMemAlloc} does. */
    public long allocate(long context, long bytes) {
        Heap heap = heapOf(context);
        try {
            while (heap != null && !heap.reserve()) {
                heaps.remove(heap.base);
                heap = openFrom(heap.base + Allocator.RANGE, context, heap.device);
            }
        } catch (DriverException noVirtualMemory) {
            return 0;
        }
        if (heap == null) {
            return 0;
        }
        long address;
        try {
            address = heap.allocator.allocate(bytes);
        } catch (DriverException maybeForIdleMemory) {
            trim();
            address = heap.allocator.allocate(bytes);
        }
        if (address == 0) {
            throw new DriverException(OUT_OF_MEMORY, "No room for " + bytes + " bytes in the arena");
        }
        return address;
    }

    /** Returns false if no allocation starts there. No work in flight may use it. */
    public boolean free(long address) {
        return free(address, MOST_IDLE);
    }

    /** As {@link #free}, for memory that work in flight may still use. */
    public boolean freeInOrder(long address) {
        return free(address, MOST_IDLE_IN_ORDER);
    }

    /** The context whose range holds an address, or 0. */
    public long contextAt(long address) {
        Heap heap = heapAt(address);
        return heap == null ? 0 : heap.context;
    }

    /** The allocation that holds an address. */
    public @Nullable Span find(long address) {
        Heap heap = heapAt(address);
        return heap == null ? null : heap.allocator.find(address);
    }

    /** Gives back all memory that holds no allocation. */
    public void trim() {
        for (Heap heap : heaps.values()) {
            heap.trimTo(0);
        }
    }

    /** Lets a device reach a context's memory: peer access between contexts does not cover mapped memory. */
    public void share(long context, int peerDevice) {
        Heap heap = heapOf(context);
        if (heap != null) {
            heap.shareWith(peerDevice);
        }
    }

    /** The table of allocations. */
    public byte[] table() {
        return ArenaFormat.write(heaps.values());
    }

    /** Takes on the allocations in a {@link #table}, with no memory behind them until {@link #map}. */
    public void load(byte[] table) {
        for (Heap heap : ArenaFormat.read(table, driver, awaitFrees)) {
            heaps.put(heap.base, heap);
        }
    }

    /** The device memory that the allocations on a device take up. */
    public long footprint(int device) {
        long bytes = 0;
        for (Heap heap : heaps.values()) {
            if (heap.device == device) {
                for (Span pages : heap.allocator.mappings()) {
                    bytes += pages.bytes();
                }
            }
        }
        return bytes;
    }

    /** Claims the addresses of the loaded allocations. Filling their regions waits for {@link #map} from then on. */
    public void reserve() {
        for (Heap heap : heaps.values()) {
            if (heap.allocator.allocations().isEmpty()) {
                continue;
            }
            if (!heap.reserve()) {
                throw new RepriseException("Cannot give the program's GPU memory its old addresses: the range from 0x"
                        + Long.toHexString(heap.base) + " to 0x" + Long.toHexString(heap.base + Allocator.RANGE)
                        + " is not free in this process. Remove whatever maps memory there, such as a preloaded"
                        + " library or options for the JVM's heap that the first run did not have.");
            }
            heap.front.moveTo(heap.base);
        }
    }

    /** Puts memory behind them, while other threads may fill what is there so far. */
    public void map() {
        try {
            for (Heap heap : heaps.values()) {
                heap.mapAll();
            }
        } catch (RuntimeException e) {
            heaps.values().forEach(heap -> heap.front.fail(e));
            throw e;
        }
    }

    /** The contents, to save: one region for each context that has allocations. */
    public List<Region> regions(Handles handles, Loans loans, boolean isPause) {
        loans.reopen();
        return regions(handles, loans, isPause, null);
    }

    /** The same, to fill from a snapshot. */
    public List<Region> regions(Handles handles, Loans loans, RegionSource source) {
        return regions(handles, loans, false, source);
    }

    /** What loads the kernel that scans a context's memory, if that has grown large and the kernel is yet to load. */
    public @Nullable Runnable kernelLoader(long address) {
        Heap heap = heapAt(address);
        return heap != null && heap.kernel.isYetToLoad() && heap.mappedBytes() >= LEAST_FOR_EARLY_KERNEL
                ? heap.kernel::load
                : null;
    }

    private List<Region> regions(Handles handles, Loans loans, boolean isPause, @Nullable RegionSource source) {
        List<Region> regions = new ArrayList<>();
        for (Heap heap : heaps.values()) {
            if (source == null ? heap.listing().isWorthChunking() : source.has(ArenaFormat.chunkedName(heap))) {
                regions.add(new ChunkedRegion(driver, handles.real(heap.context), heap, loans, isPause));
            } else if (!heap.allocator.allocations().isEmpty()) {
                regions.add(new DeviceRegion(driver, handles.real(heap.context), heap));
            }
        }
        return regions;
    }

    private boolean free(long address, long mostIdle) {
        Heap heap = heapAt(address);
        if (heap == null || !heap.allocator.free(address)) {
            return false;
        }
        heap.trimTo(mostIdle);
        return true;
    }

    private @Nullable Heap openFrom(long lowest, long context, int device) {
        for (long base = lowest; base < END; base += Allocator.RANGE) {
            if (!heaps.containsKey(base)) {
                Heap heap = new Heap(driver, awaitFrees, context, device, base, List.of());
                heaps.put(base, heap);
                return heap;
            }
        }
        return null;
    }

    private @Nullable Heap heapAt(long address) {
        return heaps.get(address & -Allocator.RANGE);
    }

    private @Nullable Heap heapOf(long context) {
        for (Heap heap : heaps.values()) {
            if (heap.context == context) {
                return heap;
            }
        }
        return null;
    }
}
