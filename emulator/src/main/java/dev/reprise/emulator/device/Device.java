package dev.reprise.emulator.device;

import dev.reprise.emulator.base.Raw;
import dev.reprise.emulator.base.Result;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One GPU's memory budget and primary context. */
final class Device {
    final int ordinal;
    final long total;
    long free;

    /** The contexts whose allocations its kernels may use, though they are on other devices. */
    final List<Context> peers = new ArrayList<>();

    @Nullable
    Context primary;

    int retained;

    Device(int ordinal, long total) {
        this.ordinal = ordinal;
        this.total = total;
        this.free = total;
    }

    /** Returns the host address of new, poisoned memory. */
    long allocate(long bytes) {
        if (bytes < 0 || bytes > free) {
            throw Result.OUT_OF_MEMORY.because("device " + ordinal + " has " + free + " bytes free, not "
                    + Long.toUnsignedString(bytes) + "; REPRISE_EMULATOR_MEMORY_MIB sets its size");
        }
        long host = Raw.allocate(bytes);
        free -= bytes;
        return host;
    }

    void release(long host, long bytes) {
        Raw.free(host);
        free += bytes;
    }
}
