package dev.reprise.seam;

import java.nio.ByteBuffer;
import java.util.List;

/** A snapshot being read. It hands out only verified bytes. Several threads may read at once. */
public interface RegionSource {
    boolean has(String name);

    long size(String name);

    /** Fills each region from the stored one of the same name and size. */
    void read(List<? extends Region> regions);

    default byte[] read(String name) {
        byte[] bytes = new byte[Math.toIntExact(size(name))];
        read(List.of(new BufferRegion(name, ByteBuffer.wrap(bytes))));
        return bytes;
    }
}
