package dev.reprise.gpu.memory;

import dev.reprise.cuda.Driver;
import dev.reprise.cuda.DriverException;
import dev.reprise.replay.Current;
import dev.reprise.seam.Region;
import dev.reprise.seam.RepriseException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Objects;

/** Pieces of one context's memory, end to end. Each port copies on a stream of its own. */
public abstract class StreamedRegion implements Region {
    static final int NON_BLOCKING = 1;
    private static final int HOST_PAGE = 4096;
    private static final int OUT_OF_MEMORY = 2;
    private static final int ALREADY_REGISTERED = 712;

    private final Driver driver;
    private final long context;
    private final String name;

    /** Where each piece starts in the region, and last the region's size. */
    private final long[] offsets;

    /** @param sizes of the pieces, none of which is empty */
    protected StreamedRegion(Driver driver, long realContext, String name, long[] sizes) {
        this.driver = driver;
        this.context = realContext;
        this.name = name;
        this.offsets = new long[sizes.length + 1];
        for (int i = 0; i < sizes.length; i++) {
            offsets[i + 1] = offsets[i] + sizes[i];
        }
    }

    /** Starts a copy between an offset in a piece and index {@code at} of the buffer. */
    protected abstract void copyAsync(
            int piece, long offset, ByteBuffer staging, int at, int bytes, boolean toHost, long stream);

    /** Starts filling bytes of a piece with a pattern, or returns false if no piece can be filled so. */
    protected boolean setAsync(int piece, long offset, int bytes, long pattern, long stream) {
        return false;
    }

    /** Whether its ports leave their buffers pinned, until the context ends. */
    protected boolean leavesPinned() {
        return false;
    }

    /** For ports that cannot have a stream of their own. */
    protected long sharedStream() {
        return 0;
    }

    /** Returns false if another port has left it pinned, or if the device is too full: copies work even so. */
    private boolean pin(ByteBuffer staging) {
        // Otherwise the driver takes the page faults, while it keeps all other threads waiting.
        for (int at = 0; at < staging.capacity(); at += HOST_PAGE) {
            staging.put(at, staging.get(at));
        }
        try {
            driver.memHostRegister(staging);
            return true;
        } catch (DriverException e) {
            if (e.code() != ALREADY_REGISTERED && e.code() != OUT_OF_MEMORY) {
                throw e;
            }
            return false;
        }
    }

    /** A device may be too full for another. */
    private long newStream() {
        try {
            return driver.streamCreateWithPriority(NON_BLOCKING, 0);
        } catch (DriverException e) {
            if (e.code() != OUT_OF_MEMORY) {
                throw e;
            }
            return sharedStream();
        }
    }

    private void destroy(long stream) {
        if (stream != sharedStream()) {
            driver.streamDestroy(stream);
        }
    }

    /** Starts the work on the part of a range that is in one piece, {@code done} bytes into the range. */
    private interface Step {
        boolean start(int piece, long offset, int done, int bytes);
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public long size() {
        return offsets[offsets.length - 1];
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
        private final boolean unpins;
        private boolean isBusy;

        StreamPort(ByteBuffer staging) {
            this.staging = staging;
            try {
                stream = newStream();
                try {
                    unpins = pin(staging) && !leavesPinned();
                } catch (DriverException e) {
                    destroy(stream);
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
            await();
        }

        @Override
        public void startDrain(long offset, int at, int length) {
            copy(offset, at, length, true);
        }

        @Override
        public void fill(long offset, int at, int length) {
            copy(offset, at, length, false);
            await();
        }

        @Override
        public void startFill(long offset, int at, int length) {
            copy(offset, at, length, false);
        }

        @Override
        public void await() {
            try {
                if (isBusy) {
                    isBusy = false;
                    driver.streamSynchronize(stream);
                }
            } catch (DriverException e) {
                throw failure(e);
            }
        }

        @Override
        public boolean set(long offset, int length, long pattern) {
            return inPieces(
                    offset, length, (piece, from, done, bytes) -> setAsync(piece, from, bytes, pattern, stream));
        }

        private void copy(long offset, int at, int length, boolean toHost) {
            Objects.checkFromIndexSize(at, length, staging.capacity());
            inPieces(offset, length, (piece, from, done, bytes) -> {
                copyAsync(piece, from, staging, at + done, bytes, toHost, stream);
                return true;
            });
        }

        /** Returns whether the steps were started. */
        private boolean inPieces(long offset, int length, Step step) {
            Objects.checkFromIndexSize(offset, length, size());
            int found = Arrays.binarySearch(offsets, offset);
            int piece = found >= 0 ? found : -found - 2;
            try {
                isBusy = true;
                for (int done = 0; done < length; piece++) {
                    int bytes = (int) Math.min(length - done, offsets[piece + 1] - offset - done);
                    if (!step.start(piece, offset + done - offsets[piece], done, bytes)) {
                        return false;
                    }
                    done += bytes;
                }
                return true;
            } catch (DriverException e) {
                throw failure(e);
            }
        }

        @Override
        public void close() {
            try (current) {
                try {
                    await();
                } finally {
                    destroy(stream);
                    if (unpins) {
                        driver.memHostUnregister(staging);
                    }
                }
            } catch (DriverException e) {
                throw failure(e);
            }
        }
    }
}
