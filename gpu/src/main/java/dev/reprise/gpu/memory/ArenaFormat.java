package dev.reprise.gpu.memory;

import dev.reprise.cuda.Driver;
import dev.reprise.replay.Words;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/**
 * The byte layout of the table of allocations, in {@link Words}, and of the memory regions that follow from it.
 *
 * <pre>
 * magic, version, count of heaps
 *   context, device, base, count of allocations
 *     address, bytes
 * </pre>
 */
final class ArenaFormat {
    private static final long MAGIC = 0x4d454d5550475052L; // "RPGPUMEM"
    private static final int VERSION = 1;

    /** Storing this much that nobody owns costs about as much as one more copy. Under a page, so it is mapped. */
    private static final long WIDEST_GAP = 16 << 10;

    private ArenaFormat() {}

    static byte[] write(Collection<Heap> heaps) {
        Words.Writer out = new Words.Writer(MAGIC, VERSION).put(heaps.size());
        for (Heap heap : heaps) {
            long[] words = heap.listing().words;
            out.put(heap.context, heap.device, heap.base, words.length / 2).put(words);
        }
        return out.toBytes();
    }

    static List<Heap> read(byte[] table, Driver driver, Runnable awaitFrees) {
        Words.Reader in = new Words.Reader("table of GPU allocations", table, MAGIC, VERSION);
        List<Heap> heaps = new ArrayList<>();
        for (int heapsLeft = in.count(); heapsLeft > 0; heapsLeft--) {
            long context = in.next();
            int device = in.nextInt();
            long base = in.next();
            List<Span> allocations = new ArrayList<>();
            for (int left = in.count(); left > 0; left--) {
                allocations.add(new Span(in.next(), in.next()));
            }
            heaps.add(new Heap(driver, awaitFrees, context, device, base, allocations));
        }
        in.end();
        return heaps;
    }

    static String regionName(Heap heap) {
        return "gpu/memory/" + Long.toHexString(heap.base);
    }

    /** The spans whose bytes, end to end, make up a heap's region. */
    static List<Span> runs(Heap heap) {
        return Span.coalesce(heap.allocator.allocations(), WIDEST_GAP);
    }

    static String chunkedName(Heap heap) {
        return "gpu/chunks/".concat(Long.toHexString(heap.base));
    }
}
