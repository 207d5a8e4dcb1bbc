package dev.reprise.emulator.device;

import static dev.reprise.cuda.MemoryDriver.CHUNK;

import dev.reprise.cuda.MemoryDriver;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.WeakHashMap;

/**
 * Places variables as the driver does. Those of up to a page share their context's pool of pages. Those pages, and larger
 * variables, come from chunks of addresses, which can be steered.
 */
final class Chunks implements MemoryDriver.Steering {
    private static final long PAGE = 2 << 20;
    private static final long VARIABLE_ALIGNMENT = 256;
    private static final long TOP = 0x4f00_0000_0000L;

    final Suballocator pages = new Suballocator(CHUNK, PAGE, true, this::reserve, chunk -> {});

    private final Machine machine;
    private final Map<Context, Suballocator> pools = new WeakHashMap<>();
    private final List<long[]> offers = new ArrayList<>();
    private long lowest = TOP - new SplittableRandom().nextLong(1 << 17) * CHUNK;
    private int reservations;

    Chunks(Machine machine) {
        this.machine = machine;
    }

    Suballocator forVariable(Context context, long bytes) {
        if (bytes > PAGE) {
            return pages;
        }
        return pools.computeIfAbsent(
                context, unused -> new Suballocator(PAGE, VARIABLE_ALIGNMENT, false, pages::allocate, pages::free));
    }

    /** Returns 0 if none has this size. */
    long takeOffer(long bytes) {
        reservations++;
        for (int i = 0; i < offers.size(); i++) {
            if (offers.get(i)[1] == bytes) {
                return offers.remove(i)[0];
            }
        }
        return 0;
    }

    @Override
    public void offer(long address, long bytes) {
        synchronized (machine) {
            offers.add(new long[] {address, bytes});
        }
    }

    @Override
    public int reservations() {
        synchronized (machine) {
            return reservations;
        }
    }

    @Override
    public void close() {
        synchronized (machine) {
            offers.clear();
            reservations = 0;
        }
    }

    private long reserve(long bytes) {
        long offered = takeOffer(bytes);
        if (offered != 0) {
            return offered;
        }
        do {
            lowest -= bytes;
        } while (pages.overlaps(lowest, bytes));
        return lowest;
    }
}
