package dev.reprise.cuda;

/** The part of a {@link Driver} that is about host memory, managed memory and the variables of modules. */
public interface MemoryDriver {
    /** The driver takes addresses from the system in multiples of this, aligned to it, and gives back unused ones. */
    long CHUNK = 32 << 20;

    /** While it is open, it sees the reservations of addresses that this thread's calls make. One is open at a time. */
    interface Steering extends AutoCloseable {
        /**
         * Gives these whole chunks to the next reservation of their size. The caller has mapped them, for reading and
         * writing, to keep all others out.
         */
        void offer(long address, long bytes);

        /** How many reservations there have been, steered or not. */
        int reservations();

        @Override
        void close();
    }

    Steering steer();

    long memAlloc(long bytes);

    /** Attached to all streams. */
    long memAllocManaged(long bytes);

    void memFree(long address);

    void memAdvise(long address, long bytes, int advice, @Ordinal int device);

    /** The start and the size. */
    long[] memGetAddressRange(long address);

    void memHostRegister(long address, long bytes, int flags);

    void memHostUnregister(long address);

    /** Returns 0 if the module has no such variable. */
    long moduleGetGlobal(long module, String name);
}
