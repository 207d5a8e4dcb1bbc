package dev.reprise.seam;

import java.nio.ByteBuffer;

/** A region that lives in a buffer, from index 0 to its limit. */
public record BufferRegion(String name, ByteBuffer bytes) implements Region {
    @Override
    public long size() {
        return bytes.limit();
    }

    @Override
    public Port open(ByteBuffer staging) {
        return new Port() {
            @Override
            public void drain(long offset, int at, int length) {
                staging.put(at, bytes, (int) offset, length);
            }

            @Override
            public void fill(long offset, int at, int length) {
                bytes.put((int) offset, staging, at, length);
            }
        };
    }
}
