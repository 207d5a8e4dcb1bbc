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

    /** The addresses that it takes up. One that exceeds a page shares none. */
    Span footprint() {
        return new Span(address, Allocator.roundUp(bytes, bytes > PAGE ? PAGE : ALIGNMENT));
    }
}
