package dev.reprise.jvm.stream;

import static dev.reprise.jvm.vm.Internals.ARRAY_BASE;
import static dev.reprise.jvm.vm.Internals.UNSAFE;

import dev.reprise.seam.RegionSource;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** Reads what an {@link Output} wrote. */
public final class Input {
    private final RegionSource source;
    private final String name;
    private ByteBuffer segment = ByteBuffer.allocate(0);
    private int segments;

    public Input(RegionSource source, String name) {
        this.source = source;
        this.name = name;
    }

    public boolean readBoolean() {
        return readByte() != 0;
    }

    public byte readByte() {
        return bytes().get();
    }

    public short readShort() {
        return bytes().getShort();
    }

    public int readInt() {
        return bytes().getInt();
    }

    public long readLong() {
        return bytes().getLong();
    }

    public int readCount() {
        ByteBuffer bytes = bytes();
        int value = 0;
        for (int shift = 0; ; shift += 7) {
            byte next = bytes.get();
            value |= (next & 0x7F) << shift;
            if (next >= 0) {
                return value;
            }
        }
    }

    public String readText() {
        byte[] bytes = new byte[readCount()];
        readRaw(bytes, ARRAY_BASE, bytes.length);
        return new String(bytes, StandardCharsets.UTF_8);
    }

    /** Copies to an offset in {@code base}, or to an address if that is null. */
    @SuppressWarnings("ByteBufferBackingArray") // The segment is wrapped here.
    public void readRaw(@Nullable Object base, long offset, long length) {
        for (long done = 0; done < length; ) {
            ByteBuffer bytes = bytes();
            int step = (int) Math.min(length - done, bytes.remaining());
            UNSAFE.copyMemory(bytes.array(), ARRAY_BASE + bytes.position(), base, offset + done, step);
            bytes.position(bytes.position() + step);
            done += step;
        }
    }

    private ByteBuffer bytes() {
        if (!segment.hasRemaining()) {
            byte[] next = source.read(Output.segmentName(name, segments++));
            segment = ByteBuffer.wrap(next).order(ByteOrder.LITTLE_ENDIAN);
        }
        return segment;
    }
}
