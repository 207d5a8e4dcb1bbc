package dev.reprise.emulator.device;

import java.nio.Buffer;
import org.jspecify.annotations.Nullable;

/** A range of device addresses, and the host memory behind it. */
final class Mapping {
    enum Kind {
        ALLOCATED,
        VARIABLE,
        VIRTUAL,
        PINNED,
        REGISTERED,
        MANAGED;

        Kind freedAs() {
            return this == MANAGED ? ALLOCATED : this;
        }
    }

    final Kind kind;
    final long start;
    final long bytes;
    final long host;
    final Device device;

    /** The context that it ends with, if any. */
    final @Nullable Context context;

    final Runnable release;

    /** A bit for each device whose kernels may use it. */
    int access;

    /** Holding a registered buffer keeps kernels from writing to memory that the collector has freed. */
    @Nullable
    Buffer buffer;

    int flags;
    long id;

    Mapping(Kind kind, long start, long bytes, long host, Device device, @Nullable Context context, Runnable release) {
        this.kind = kind;
        this.start = start;
        this.bytes = bytes;
        this.host = host;
        this.device = device;
        this.context = context;
        this.release = release;
        this.access = isHost() ? -1 : kind == Kind.VIRTUAL ? 0 : 1 << device.ordinal;
    }

    long end() {
        return start + bytes;
    }

    boolean isHost() {
        return kind == Kind.PINNED || kind == Kind.REGISTERED || kind == Kind.MANAGED;
    }
}
