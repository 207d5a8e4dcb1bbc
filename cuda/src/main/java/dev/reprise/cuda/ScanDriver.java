package dev.reprise.cuda;

/** The part of a {@link Driver} that works on device memory in place, so that it need not cross to the host. */
public interface ScanDriver {
    /** Compiles Reprise's own kernel for the current context's device. */
    byte[] compile();

    /** Loads that into the current context, for as long as the context lives. */
    long load(byte[] image);

    /**
     * Runs the kernel, {@code scan.cu}, which digests chunks of 256 KiB. All addresses are on the device.
     *
     * @param addresses of the chunks, with 0 for one to pass over
     * @param copies where to copy the chunks to, end to end, or 0
     */
    void scanAsync(long kernel, long addresses, int count, long key, long digests, long copies, long stream);

    /** Sets a whole number of aligned longs. */
    void setAsync(long address, long bytes, long pattern, long stream);
}
