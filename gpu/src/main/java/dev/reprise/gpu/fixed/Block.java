package dev.reprise.gpu.fixed;

import dev.reprise.gpu.memory.Allocator;
import dev.reprise.gpu.memory.Span;

/**
 * One of the driver's allocations for a module: a variable, or all of its constants.
 *
 * @param name of a variable in it
 */
record Block(String name, long address, long bytes, boolean isManaged) {
    static final long PAGE = 2 << 20;
    static final long ALIGNMENT = 256;

    /** Whether it has pages to itself. */
    boolean isLarge() {
        return !isManaged && bytes > PAGE / 2;
    }

    /** Whether it shares a page of its context's pool. */
    boolean isPooled() {
        return !isManaged && !isLarge();
    }

    /** The addresses that it takes up. */
    Span footprint() {
        return new Span(address, Allocator.roundUp(bytes, isLarge() ? PAGE : ALIGNMENT));
    }
}
