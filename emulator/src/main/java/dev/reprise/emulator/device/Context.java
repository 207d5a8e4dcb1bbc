package dev.reprise.emulator.device;

import dev.reprise.cuda.DriverException;
import dev.reprise.emulator.base.Result;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A context's settings, streams and health. */
final class Context {
    final Device device;
    final long handle;
    final List<Stream> streams = new ArrayList<>();
    final Stream legacy = new Stream(this, 0, 0);
    final Map<Long, Stream> perThread = new HashMap<>();

    /** By {@code CUlimit}. */
    long[] limits = defaultLimits();

    TextureTable textures = new TextureTable();
    int flags;
    int cacheConfig;
    boolean active;

    /** The kernel fault that every later call reports. */
    @Nullable
    DriverException fault;

    Context(Device device, Handles handles) {
        this.device = device;
        this.handle = handles.add(this);
        streams.add(legacy);
    }

    Context requireUsable() {
        Result.CONTEXT_IS_DESTROYED.unless(active, "the context has been destroyed");
        if (fault != null) {
            throw new DriverException(fault.code(), String.valueOf(fault.getMessage()));
        }
        return this;
    }

    /** Runs all pending work, without reporting a fault. */
    void drain() {
        for (Stream stream : List.copyOf(streams)) {
            stream.drain();
        }
    }

    /** A primary context comes back under the same handle, so it must forget its past. */
    void deactivate() {
        active = false;
        fault = null;
        flags = 0;
        cacheConfig = 0;
        limits = defaultLimits();
        textures = new TextureTable();
        perThread.clear();
        streams.retainAll(List.of(legacy));
    }

    private static long[] defaultLimits() {
        return new long[] {1024, 8650752, 8 << 20, 2, 2048, 64, 0};
    }
}
