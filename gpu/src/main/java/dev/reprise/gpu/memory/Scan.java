package dev.reprise.gpu.memory;

import static dev.reprise.seam.Scannable.CHUNK_BYTES;
import static dev.reprise.seam.Scannable.DIGEST_BYTES;
import static dev.reprise.seam.Scannable.KEY_BYTES;

import dev.reprise.cuda.Driver;
import dev.reprise.cuda.DriverException;
import dev.reprise.cuda.GraphDriver;
import dev.reprise.gpu.graphs.Relaxed;
import dev.reprise.replay.Current;
import dev.reprise.seam.Region;
import dev.reprise.seam.RepriseException;
import dev.reprise.seam.Scanner;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Runs the kernel on a heap's chunks, in the program's own context and beside its work. It holds a loan while open. */
final class Scan implements Scanner {
    /** The most chunks of one launch. Their addresses and digests share the spare's first page with the key. */
    private static final int SLICE = 32768;

    private static final long ADDRESSES_AT = Allocator.roundUp(KEY_BYTES, Allocator.ALIGNMENT);
    private static final long DIGESTS_AT = ADDRESSES_AT + (long) SLICE * Long.BYTES;
    private static final long COPIES_AT = Allocator.PAGE;
    private static final int NON_BLOCKING = 1;
    /** The driver clamps it to its highest. */
    private static final int URGENT = -100;

    private final Driver driver;
    private final long context;
    private final Heap heap;
    private final Loans loans;
    private final ChunkAddresses addresses;
    private final Spare spare;
    private final long stream;

    private Scan(Driver driver, long context, Heap heap, Loans loans, ChunkAddresses addresses, Spare spare) {
        this.driver = driver;
        this.context = context;
        this.heap = heap;
        this.loans = loans;
        this.addresses = addresses;
        this.spare = spare;
        stream = driver.streamCreateWithPriority(NON_BLOCKING, URGENT);
    }

    /** Returns null if the loans are recalled, the device has no page to spare, or the kernel does not run on it. */
    static @Nullable Scan open(
            Driver driver, long context, Heap heap, Loans loans, ChunkAddresses addresses, ByteBuffer key) {
        if (!loans.hold()) {
            return null;
        }
        Scan scan = null;
        try (Relaxed relaxed = new Relaxed(driver.graphs());
                Current current = new Current(driver, context)) {
            heap.loadKernel();
            Spare spare = loans.borrow(heap, COPIES_AT);
            if (spare.bytes() > 0) {
                Scan opened = new Scan(driver, context, heap, loans, addresses, spare);
                driver.memcpyHtoDAsync(spare.address, key, 0, KEY_BYTES, opened.stream);
                scan = opened;
            }
        } catch (DriverException e) {
            // The region is then drained as any other is, which reports a failure that lasts.
        } finally {
            if (scan == null) {
                loans.letGo();
            }
        }
        return scan;
    }

    @Override
    public int borrow(int chunks) {
        long wanted = COPIES_AT + (long) chunks * CHUNK_BYTES;
        if (wanted > spare.bytes()) {
            inContext(() -> loans.borrow(heap, wanted));
        }
        return (int) ((spare.bytes() - COPIES_AT) / CHUNK_BYTES);
    }

    @Override
    public void digest(ByteBuffer digests) {
        inContext(() -> run(null, addresses.count(), digests, 0));
    }

    @Override
    public Region copyAll(ByteBuffer digests) {
        return copy(null, addresses.count(), digests);
    }

    @Override
    public Region copy(int[] chunks, ByteBuffer digests) {
        return copy(chunks, chunks.length, digests);
    }

    private Region copy(int @Nullable [] chunks, int count, ByteBuffer digests) {
        Span copies = new Span(spare.address + COPIES_AT, (long) count * CHUNK_BYTES);
        Objects.checkFromIndexSize(COPIES_AT, copies.bytes(), spare.bytes());
        inContext(() -> run(chunks, count, digests, copies.address()));
        return new DeviceRegion(driver, context, "copies", List.of(copies)) {
            @Override
            public Port open(ByteBuffer staging) {
                // The worker is Reprise's own, so it need not get its mode back.
                int unused = driver.graphs().threadExchangeStreamCaptureMode(GraphDriver.RELAXED);
                return super.open(staging);
            }
        };
    }

    /** @param chunks null for all */
    private void run(int @Nullable [] chunks, int count, ByteBuffer digests, long copies) {
        long[] slice = new long[Math.min(SLICE, count)];
        for (int first = 0; first < count; first += SLICE) {
            int length = Math.min(SLICE, count - first);
            // Until they come, the digests' place holds the addresses on their way to the device.
            int at = first * DIGEST_BYTES;
            synchronized (addresses) {
                if (chunks == null) {
                    addresses.get(first, first + length, slice, 0);
                }
                for (int i = 0; chunks != null && i < length; i++) {
                    addresses.get(chunks[first + i], chunks[first + i] + 1, slice, i);
                }
                digests.slice(at, length * Long.BYTES)
                        .order(ByteOrder.LITTLE_ENDIAN)
                        .asLongBuffer()
                        .put(slice, 0, length);
                driver.memcpyHtoDAsync(spare.address + ADDRESSES_AT, digests, at, (long) length * Long.BYTES, stream);
                driver.scans()
                        .scanAsync(
                                heap.loadKernel(),
                                spare.address + ADDRESSES_AT,
                                length,
                                spare.address,
                                spare.address + DIGESTS_AT,
                                copies == 0 ? 0 : copies + (long) first * CHUNK_BYTES,
                                stream);
                driver.streamSynchronize(stream);
            }
            driver.memcpyDtoHAsync(digests, at, spare.address + DIGESTS_AT, (long) length * DIGEST_BYTES, stream);
            driver.streamSynchronize(stream);
        }
    }

    @Override
    public boolean isRecalled() {
        return loans.isRecalled();
    }

    private void inContext(Runnable calls) {
        try (Relaxed relaxed = new Relaxed(driver.graphs());
                Current current = new Current(driver, context)) {
            calls.run();
        } catch (DriverException e) {
            throw new RepriseException(
                    "Cannot read the GPU's memory: " + e.getMessage() + ". If one of the program's kernels has failed,"
                            + " its context is lost; restore an earlier snapshot.",
                    e);
        }
    }

    @Override
    public void close() {
        try {
            inContext(() -> {
                driver.streamSynchronize(stream);
                driver.streamDestroy(stream);
            });
        } catch (RepriseException contextIsLost) {
            // The stream goes with it.
        } finally {
            loans.letGo();
        }
    }
}
