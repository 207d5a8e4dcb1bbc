package dev.reprise.emulator.kernel;

/** A state space. Values have 1, 2, 4 or 8 bytes, and an address outside it is a fault. */
public interface Memory {
    long load(long address, int bytes);

    void store(long address, int bytes, long value);
}
