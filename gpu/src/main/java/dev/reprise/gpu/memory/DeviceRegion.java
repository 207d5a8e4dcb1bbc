package dev.reprise.gpu.memory;

import dev.reprise.cuda.Driver;
import dev.reprise.cuda.DriverException;
import dev.reprise.replay.Current;
import dev.reprise.seam.Region;
import dev.reprise.seam.RepriseException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** The contents of one context's allocations. Each port copies on a stream of its own. */
public final class DeviceRegion implements Region {
    private static final int NON_BLOCKING = 1;

    private final Driver driver;
    private final long context;
    private final String name;
    private final List<Span> runs;
    private final Front front;

    /** Where each run starts in the region, and last the region's size. */
    private final long[] offsets;

    DeviceRegion(Driver driver, long realContext, Heap heap) {
        this(driver, realContext, ArenaFormat.regionName(heap), ArenaFormat.runs(heap), heap.front);
    }

    /** For memory outside the arena. The runs lie end to end in the region, and none is empty. */
    public DeviceRegion(Driver driver, long realContext, String name, List<Span> runs) {
        this(driver, realContext, name, runs, new Front());
    }

    private DeviceRegion(Driver driver, long realContext, String name, List<Span> runs, Front front) {
        this.driver = driver;
        this.context = realContext;
        this.name = name;
        this.runs = runs;
        this.front = front;
        this.offsets = new long[runs.size() + 1];
        for (int i = 0; i < runs.size(); i++) {
            offsets[i + 1] = offsets[i] + runs.get(i).bytes();
        }
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public long size() {
        return offsets[runs.size()];
    }

    @Override
    public Port open(ByteBuffer staging) {
        try {
            return new StreamPort(staging);
        } catch (DriverException e) {
            throw failure(e);
        }
    }

    private static RepriseException failure(DriverException e) {
        return new RepriseException(
                "Cannot copy between the GPU and the host: " + e.getMessage() + ". Check the GPU with nvidia-smi.", e);
    }

    /** Stays in the context while it is open, as each driver call contends with those of all other workers. */
    private final class StreamPort implements Port {
        private final ByteBuffer staging;
        private final Current current = new Current(driver, context);
        private final long stream;

        StreamPort(ByteBuffer staging) {
            this.staging = staging;
            try {
                stream = driver.streamCreateWithPriority(NON_BLOCKING, 0);
                try {
                    driver.memHostRegister(staging);
                } catch (DriverException e) {
                    driver.streamDestroy(stream);
                    throw e;
                }
            } catch (DriverException e) {
                current.close();
                throw e;
            }
        }

        @Override
        public void drain(long offset, int at, int length) {
            copy(offset, at, length, true);
        }

        @Override
        public void fill(long offset, int at, int length) {
            copy(offset, at, length, false);
        }

        private void copy(long offset, int at, int length, boolean toHost) {
            Objects.checkFromIndexSize(offset, length, size());
            Objects.checkFromIndexSize(at, length, staging.capacity());
            int found = Arrays.binarySearch(offsets, offset);
            int run = found >= 0 ? found : -found - 2;
            try {
                try {
                    for (int done = 0; done < length; run++) {
                        long address = runs.get(run).address() + offset + done - offsets[run];
                        int bytes = (int) Math.min(length - done, runs.get(run).end() - address);
                        if (toHost) {
                            driver.memcpyDtoHAsync(staging, at + done, address, bytes, stream);
                        } else {
                            front.await(address + bytes);
                            driver.memcpyHtoDAsync(address, staging, at + done, bytes, stream);
                        }
                        done += bytes;
                    }
                } finally {
                    driver.streamSynchronize(stream);
                }
            } catch (DriverException e) {
                throw failure(e);
            }
        }

        @Override
        public void close() {
            try (current) {
                try {
                    driver.streamDestroy(stream);
                } finally {
                    driver.memHostUnregister(staging);
                }
            } catch (DriverException e) {
                throw failure(e);
            }
        }
    }
}
