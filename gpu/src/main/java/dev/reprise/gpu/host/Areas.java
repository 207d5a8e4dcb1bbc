package dev.reprise.gpu.host;

import dev.reprise.cuda.MemoryDriver;

/** Where Reprise serves pinned and managed memory. Linux puts executables between the two, and all else above. */
final class Areas {
    static final Ranges.Area PINNED = new Ranges.Area(0x5000_0000_0000L, 0x5500_0000_0000L, 64L << 30, 2 << 20);

    /** Blocks of whole chunks each take a reservation of their own. Pages that are never touched cost nothing. */
    static final Ranges.Area MANAGED =
            new Ranges.Area(0x6600_0000_0000L, 0x6e00_0000_0000L, 512L << 30, MemoryDriver.CHUNK);

    private Areas() {}
}
