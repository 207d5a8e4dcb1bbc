package dev.reprise.jvm.heap;

import java.nio.Buffer;

/** Knows the native memory that must come back at the same address, because more than buffers point to it. */
public interface FixedMemory {
    /** Whether the memory at this address, which no buffer owns, is saved and restored by other means. */
    boolean isProvided(long address);

    /** Whether the buffer that owns this memory must keep its address. */
    boolean isBound(long address, long bytes);

    /** Puts memory there for such a buffer, for as long as that lives. */
    void place(Buffer buffer, long address, long bytes);
}
