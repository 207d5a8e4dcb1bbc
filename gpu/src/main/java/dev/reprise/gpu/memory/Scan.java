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
    /** The spare starts with the key. The chunks' addresses, their digests and their copies follow. */
    private static final long ADDRESSES_AT = Allocator.roundUp(KEY_BYTES, Allocator.ALIGNMENT);

    private static final int TABLE_BYTES = Long.BYTES + DIGEST_BYTES;
    /** The driver clamps it to its highest. */
    private static final int URGENT = -100;

    private final Driver driver;
    private final long context;
    private final Heap heap;
    private final Loans loans;
    private final ChunkAddresses addresses;
    private final Spare spare;
    private final long stream;
    private final long copiesAt;

    private Scan(Driver driver, long context, Heap heap, Loans loans, ChunkAddresses addresses, Spare spare) {
        this.driver = driver;
        this.context = context;
        this.heap = heap;
        this.loans = loans;
        this.addresses = addresses;
        this.spare = spare;
        copiesAt = Math.min(spare.bytes(), tablesBytes(addresses));
        stream = driver.streamCreateWithPriority(StreamedRegion.NON_BLOCKING, URGENT);
    }

    private static long tablesBytes(ChunkAddresses addresses) {
        return Allocator.roundUp(ADDRESSES_AT + (long) addresses.count() * TABLE_BYTES, Allocator.PAGE);
    }

    /** Returns null if the loans are recalled, the device has no page to spare, or the kernel is not loaded. */
    static @Nullable Scan open(
            Driver driver,
            long context,
            Heap heap,
            Loans loans,
            ChunkAddresses addresses,
            ByteBuffer key,
            boolean isPause) {
        if (!loans.hold()) {
            return null;
        }
        Scan scan = null;
        try (Relaxed relaxed = new Relaxed(driver.graphs());
                Current current = new Current(driver, context)) {
            if (isPause) {
                heap.kernel.load();
            } else {
                heap.kernel.compile();
            }
            if (heap.kernel.function() == 0) {
                return null;
            }
            Spare spare = loans.borrow(heap, tablesBytes(addresses));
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
        long wanted = copiesAt + (long) chunks * CHUNK_BYTES;
        if (wanted > spare.bytes()) {
            inContext(() -> loans.borrow(heap, wanted));
        }
        return (int) ((spare.bytes() - copiesAt) / CHUNK_BYTES);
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
        Span copies = new Span(spare.address + copiesAt, (long) count * CHUNK_BYTES);
        Objects.checkFromIndexSize(copiesAt, copies.bytes(), spare.bytes());
        inContext(() -> run(chunks, count, digests, copies.address()));
        return new DeviceRegion(driver, context, "copies", List.of(copies)) {
            @Override
            public Port open(ByteBuffer staging) {
                // The worker is Reprise's own, so it need not get its mode back.
                int unused = driver.graphs().threadExchangeStreamCaptureMode(GraphDriver.RELAXED);
                return super.open(staging);
            }

            @Override
            protected long sharedStream() {
                return stream;
            }

            @Override
            protected boolean leavesPinned() {
                return true;
            }
        };
    }

    /**
     * Takes one launch, unless the device had no room for all of the tables.
     *
     * @param chunks null for all
     */
    private void run(int @Nullable [] chunks, int count, ByteBuffer digests, long copies) {
        int most = (int) Math.min(count, (copiesAt - ADDRESSES_AT) / TABLE_BYTES);
        long table = spare.address + ADDRESSES_AT;
        long results = table + (long) most * Long.BYTES;
        // Until the digests come, the end of their buffer holds the addresses on their way to the device.
        int addressesAt = count * (DIGEST_BYTES - Long.BYTES);
        synchronized (addresses) {
            addresses.write(
                    chunks,
                    digests.slice(addressesAt, count * Long.BYTES)
                            .order(ByteOrder.LITTLE_ENDIAN)
                            .asLongBuffer());
            for (int first = 0; first < count; first += most) {
                int some = Math.min(most, count - first);
                long to = copies == 0 ? 0 : copies + (long) first * CHUNK_BYTES;
                driver.memcpyHtoDAsync(
                        table, digests, addressesAt + first * Long.BYTES, (long) some * Long.BYTES, stream);
                driver.scans().scanAsync(heap.kernel.function(), table, some, spare.address, results, to, stream);
                // A copy to memory that is not pinned would wait inside the driver, and keep the program out.
                driver.streamSynchronize(stream);
                driver.memcpyDtoHAsync(digests, first * DIGEST_BYTES, results, (long) some * DIGEST_BYTES, stream);
                driver.streamSynchronize(stream);
            }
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
