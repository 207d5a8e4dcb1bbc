package dev.reprise.gpu.host;

import dev.reprise.gpu.memory.Allocator;
import dev.reprise.gpu.memory.Span;
import dev.reprise.gpu.os.AddressTakenException;
import dev.reprise.gpu.os.Libc;
import java.lang.ref.PhantomReference;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** The pages that a restore maps for registered buffers, where {@code malloc} once put them. Thread-safe. */
final class BufferPages {
    private record Pages(long first, long last) {}

    private final ReferenceQueue<Object> collected = new ReferenceQueue<>();
    private final Map<Reference<?>, Pages> byBuffer = new HashMap<>();

    /** How many buffers start or end in a page. Those between belong to one alone. */
    private final Map<Long, Integer> sharers = new HashMap<>();

    synchronized void claim(Object buffer, long address, long bytes) {
        Pages pages = new Pages(address & -Libc.PAGE, Allocator.roundUp(address + bytes, Libc.PAGE) - Libc.PAGE);
        Span own = unshared(pages);
        if (own.bytes() > 0 && !Libc.claim(own.address(), own.bytes())) {
            throw new AddressTakenException("registered memory", address, bytes);
        }
        count(pages, 1);
        byBuffer.put(new PhantomReference<>(buffer, collected), pages);
    }

    /** Unmaps the pages of buffers that have been collected. */
    synchronized void sweep() {
        for (Reference<?> gone = collected.poll(); gone != null; gone = collected.poll()) {
            Pages pages = Objects.requireNonNull(byBuffer.remove(gone));
            count(pages, -1);
            Span own = unshared(pages);
            if (own.bytes() > 0) {
                Libc.munmap(own.address(), own.bytes());
            }
        }
    }

    private Span unshared(Pages pages) {
        long start = sharers.containsKey(pages.first) ? pages.first + Libc.PAGE : pages.first;
        long end = sharers.containsKey(pages.last) ? pages.last : pages.last + Libc.PAGE;
        return new Span(start, end - start);
    }

    private void count(Pages pages, int change) {
        for (long page : new long[] {pages.first, pages.last}) {
            int now = sharers.getOrDefault(page, 0) + change;
            if (now == 0) {
                sharers.remove(page);
            } else {
                sharers.put(page, now);
            }
        }
    }
}
