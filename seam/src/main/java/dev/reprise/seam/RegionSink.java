package dev.reprise.seam;

import java.nio.ByteBuffer;
import java.util.List;

/** A snapshot being written. Several threads may write at once. */
public interface RegionSink {
    /** Drains the regions. When this returns or throws, their memory is no longer being read. */
    void write(List<? extends Region> regions);

    default void write(String name, byte[] bytes) {
        write(List.of(new BufferRegion(name, ByteBuffer.wrap(bytes))));
    }
}
