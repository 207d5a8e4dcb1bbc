package dev.reprise.jvm.stream;

import static dev.reprise.jvm.vm.Internals.ARRAY_BASE;
import static dev.reprise.jvm.vm.Internals.UNSAFE;

import dev.reprise.seam.BufferRegion;
import dev.reprise.seam.RegionSink;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes little-endian values to the regions {@code name/0}, {@code name/1}, and so on. Only raw bytes span two. */
public final class Output {
    private static final int FIRST_SEGMENT_BYTES = 1 << 16;
    private static final int LARGEST_SEGMENT_BYTES = 1 << 21;
    private static final int LONGEST_COUNT_BYTES = 5;

    private final RegionSink sink;
    private final String name;
    private ByteBuffer segment = allocate(FIRST_SEGMENT_BYTES);
    private int segments;

    public Output(RegionSink sink, String name) {
        this.sink = sink;
        this.name = name;
    }

    public void writeBoolean(boolean value) {
        writeByte((byte) (value ? 1 : 0));
    }

    public void writeByte(byte value) {
        room(Byte.BYTES).put(value);
    }

    public void writeShort(short value) {
        room(Short.BYTES).putShort(value);
    }

    public void writeInt(int value) {
        room(Integer.BYTES).putInt(value);
    }

    public void writeLong(long value) {
        room(Long.BYTES).putLong(value);
    }

    /** Unsigned LEB128. */
    public void writeCount(int value) {
        ByteBuffer bytes = room(LONGEST_COUNT_BYTES);
        int rest = value;
        for (; (rest & ~0x7F) != 0; rest >>>= 7) {
            bytes.put((byte) (rest | 0x80));
        }
        bytes.put((byte) rest);
    }

    /** A count, then UTF-8. */
    public void writeText(String text) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        writeCount(bytes.length);
        writeRaw(bytes, ARRAY_BASE, bytes.length);
    }

    /** Copies memory: from an offset in {@code base}, or from an address if that is null. */
    @SuppressWarnings("ByteBufferBackingArray") // The segment is allocated here.
    public void writeRaw(@Nullable Object base, long offset, long length) {
        for (long done = 0; done < length; ) {
            ByteBuffer bytes = room(1);
            int step = (int) Math.min(length - done, bytes.remaining());
            UNSAFE.copyMemory(base, offset + done, bytes.array(), ARRAY_BASE + bytes.position(), step);
            bytes.position(bytes.position() + step);
            done += step;
        }
    }

    /** Writes what is still held. */
    public void finish() {
        sink.write(List.of(new BufferRegion(segmentName(name, segments++), segment.flip())));
        segment.clear();
    }

    static String segmentName(String name, int index) {
        return name + "/" + index;
    }

    private ByteBuffer room(int bytes) {
        if (segment.remaining() < bytes) {
            if (segment.capacity() < LARGEST_SEGMENT_BYTES) {
                segment = allocate(segment.capacity() * 2).put(segment.flip());
            } else {
                finish();
            }
        }
        return segment;
    }

    private static ByteBuffer allocate(int bytes) {
        return ByteBuffer.allocate(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }
}
