package dev.reprise.demo;

import static dev.reprise.demo.Device.u64;
import static jcuda.driver.JCudaDriver.cuMemcpyHtoD;

import jcuda.Pointer;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUfunction;

/**
 * The device memory of a {@link Workload}. The host keeps what its checksum should be, and each rewrite adds its own
 * difference to that. So a wrong word shows at any later time, even after it has been overwritten.
 */
final class Field {
    private static final long RUN_WORDS = (1 << 20) / Long.BYTES;

    /** Each thread ends with an atomic add to one word, so more would be slower. */
    private static final long MOST_THREADS = 1 << 18;

    /** Leaves one word in 16. */
    private static final long SPARSE_BITS = 15;

    /** JCuda shows an address only to subclasses. */
    private static final class Address extends Pointer {
        Address(Pointer pointer) {
            super(pointer);
        }

        long value() {
            return getNativePointer();
        }
    }

    private final Device device;
    private final CUfunction rewrite;
    private final CUdeviceptr allocations;
    private final long words;
    private final long each;
    private final long zeroBits;
    private long rewrites;
    private long expected;

    Field(Device device, long bytes, long allocationBytes, boolean isSparse) {
        this.device = device;
        rewrite = device.kernel("rewrite");
        words = bytes / Long.BYTES;
        each = allocationBytes / Long.BYTES;
        zeroBits = isSparse ? SPARSE_BITS : 0;
        long[] addresses = new long[Math.toIntExact((words + each - 1) / each)];
        for (int i = 0; i < addresses.length; i++) {
            addresses[i] = new Address(device.allocate(2 * Math.min(each, words - i * each))).value();
        }
        allocations = device.allocate(2L * addresses.length);
        cuMemcpyHtoD(allocations, Pointer.to(addresses), (long) Long.BYTES * addresses.length);
        write(1, words, 0);
        expected = checksum();
    }

    /** Rewrites about so many bytes in runs of 1 MiB, and waits for that. Equal {@code places} give the same runs. */
    void rewrite(long bytes, long places) {
        long length = Math.max(1, Math.min(RUN_WORDS, Math.min(words, bytes / Long.BYTES)));
        write(Math.min(words / length, Math.round((double) bytes / Long.BYTES / length)), length, places);
    }

    boolean isIntact() {
        return checksum() == expected;
    }

    private void write(long runs, long length, long places) {
        expected += device.reduce(
                rewrite,
                Math.min(MOST_THREADS, Math.max(1, runs * length)),
                Pointer.to(allocations),
                u64(each),
                u64(words / Math.max(1, runs)),
                u64(runs),
                u64(length),
                u64(places),
                u64(++rewrites),
                u64(zeroBits));
    }

    private long checksum() {
        return device.reduce(
                device.kernel("total"), Math.min(MOST_THREADS, words), Pointer.to(allocations), u64(each), u64(words));
    }
}
