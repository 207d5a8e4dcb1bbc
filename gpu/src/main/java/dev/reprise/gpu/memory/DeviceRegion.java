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
final class DeviceRegion implements Region {
    private static final int NON_BLOCKING = 1;

    private final Driver driver;
    private final Pins pins;
    private final long context;
    private final String name;
    private final List<Span> runs;

    /** Where each run starts in the region, and last the region's size. */
    private final long[] offsets;

    DeviceRegion(Driver driver, Pins pins, long realContext, Heap heap) {
        this.driver = driver;
        this.pins = pins;
        this.context = realContext;
        this.name = ArenaFormat.regionName(heap);
        this.runs = ArenaFormat.runs(heap);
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
        try (Current current = new Current(driver, context)) {
            Pins.Pin pin = pins.acquire(staging, context);
            try {
                return new StreamPort(staging, pin, driver.streamCreateWithPriority(NON_BLOCKING, 0));
            } catch (DriverException e) {
                pin.release();
                throw e;
            }
        } catch (DriverException e) {
            throw failure(e);
        }
    }

    private static RepriseException failure(DriverException e) {
        return new RepriseException(
                "Cannot copy between the GPU and the host: " + e.getMessage() + ". Check the GPU with nvidia-smi.", e);
    }

    /** Enters the context for each call, because its thread may have ports of other contexts open too. */
    private final class StreamPort implements Port {
        private final ByteBuffer staging;
        private final Pins.Pin pin;
        private final long stream;

        StreamPort(ByteBuffer staging, Pins.Pin pin, long stream) {
            this.staging = staging;
            this.pin = pin;
            this.stream = stream;
        }

        @Override
        public void drain(long offset, int at, int length) {
            startDrain(offset, at, length);
            await();
        }

        @Override
        public void startDrain(long offset, int at, int length) {
            start(offset, at, length, true);
        }

        @Override
        public void awaitDrain() {
            await();
        }

        @Override
        public void fill(long offset, int at, int length) {
            start(offset, at, length, false);
            await();
        }

        private void start(long offset, int at, int length, boolean toHost) {
            Objects.checkFromIndexSize(offset, length, size());
            Objects.checkFromIndexSize(at, length, staging.capacity());
            int found = Arrays.binarySearch(offsets, offset);
            int run = found >= 0 ? found : -found - 2;
            try (Current current = new Current(driver, context)) {
                for (int done = 0; done < length; run++) {
                    long address = runs.get(run).address() + offset + done - offsets[run];
                    int bytes = (int) Math.min(length - done, runs.get(run).end() - address);
                    if (toHost) {
                        driver.memcpyDtoHAsync(staging, at + done, address, bytes, stream);
                    } else {
                        driver.memcpyHtoDAsync(address, staging, at + done, bytes, stream);
                    }
                    done += bytes;
                }
            } catch (DriverException e) {
                // Copies that have started must end before the buffer goes.
                await();
                throw failure(e);
            }
        }

        private void await() {
            try (Current current = new Current(driver, context)) {
                driver.streamSynchronize(stream);
            } catch (DriverException e) {
                throw failure(e);
            }
        }

        @Override
        public void close() {
            try (Current current = new Current(driver, context)) {
                try {
                    driver.streamDestroy(stream);
                } finally {
                    pin.release();
                }
            } catch (DriverException e) {
                throw failure(e);
            }
        }
    }
}
