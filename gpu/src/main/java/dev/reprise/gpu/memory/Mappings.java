package dev.reprise.gpu.memory;

import dev.reprise.cuda.Driver;
import dev.reprise.cuda.DriverException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** The device memory behind a heap. The driver unmaps only whole mappings, so each stays until none of it is taken. */
final class Mappings {
    private static final class Mapping {
        final Span span;
        long taken;

        Mapping(Span span) {
            this.span = span;
        }
    }

    private final Driver driver;
    private final int device;
    private final Set<Integer> accessors = new LinkedHashSet<>();
    private final TreeMap<Long, Mapping> byAddress = new TreeMap<>();

    private long bytes;

    Mappings(Driver driver, int device) {
        this.driver = driver;
        this.device = device;
        accessors.add(device);
    }

    long bytes() {
        return bytes;
    }

    /** Maps what is missing of these pages. If that throws, nothing has changed. */
    void take(Span pages) {
        List<Span> gaps = new ArrayList<>();
        long end = pages.address();
        for (Mapping mapping : overlapping(pages)) {
            if (mapping.span.address() > end) {
                gaps.add(new Span(end, mapping.span.address() - end));
            }
            end = mapping.span.end();
        }
        if (end < pages.end()) {
            gaps.add(new Span(end, pages.end() - end));
        }
        try {
            map(gaps);
        } catch (DriverException e) {
            count(pages, 0);
            throw e;
        }
        count(pages, 1);
    }

    /** Takes spans, in address order, that nothing is mapped in. */
    void takeNew(List<Span> spans) {
        map(spans);
        for (Span span : spans) {
            count(span, 1);
        }
    }

    void give(Span pages) {
        count(pages, -1);
    }

    void shareWith(int peer) {
        if (accessors.add(peer)) {
            List<Span> spans = new ArrayList<>();
            for (Mapping mapping : byAddress.values()) {
                spans.add(mapping.span);
            }
            open(spans);
        }
    }

    private void count(Span pages, int sign) {
        for (Mapping mapping : overlapping(pages)) {
            Span span = mapping.span;
            mapping.taken += sign * (Math.min(span.end(), pages.end()) - Math.max(span.address(), pages.address()));
            if (mapping.taken == 0) {
                byAddress.remove(span.address());
                bytes -= span.bytes();
                driver.memUnmap(span.address(), span.bytes());
            }
        }
    }

    private List<Mapping> overlapping(Span pages) {
        Map.Entry<Long, Mapping> below = byAddress.floorEntry(pages.address());
        long from = below != null && below.getValue().span.end() > pages.address() ? below.getKey() : pages.address();
        return new ArrayList<>(byAddress.subMap(from, pages.end()).values());
    }

    private void map(List<Span> spans) {
        for (Span span : spans) {
            long memory = driver.memCreate(span.bytes(), device);
            try {
                driver.memMap(span.address(), span.bytes(), memory);
            } finally {
                // The mapping keeps the memory alive, so unmapping is all that freeing takes.
                driver.memRelease(memory);
            }
            byAddress.put(span.address(), new Mapping(span));
            bytes += span.bytes();
        }
        open(spans);
    }

    private void open(List<Span> spans) {
        for (Span run : Span.coalesce(spans, 0)) {
            for (int accessor : accessors) {
                driver.memSetAccess(run.address(), run.bytes(), accessor);
            }
        }
    }
}
