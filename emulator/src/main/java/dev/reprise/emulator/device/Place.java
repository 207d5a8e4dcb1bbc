package dev.reprise.emulator.device;

import dev.reprise.emulator.base.Raw;
import dev.reprise.emulator.base.Result;
import dev.reprise.emulator.base.Sizes;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import org.jspecify.annotations.Nullable;

/**
 * One end of a copy.
 *
 * @param array the Java array that holds it, if any
 * @param offset from the start of the array object, or else an address
 * @param room how many bytes of host memory follow, or 0 if only the address space can tell
 * @param buffer keeps a direct buffer's memory alive
 */
public record Place(
        @Nullable Object array,
        long offset,
        long room,
        @Nullable Buffer buffer) {
    public static Place at(long address) {
        return new Place(null, address, 0, null);
    }

    public static Place of(byte[] bytes) {
        return new Place(bytes, Raw.BYTES, bytes.length, null);
    }

    /** The start of a direct buffer, or of a heap buffer's whole array. */
    public static Place of(Buffer buffer) {
        int shift = buffer instanceof ByteBuffer
                ? 0
                : buffer instanceof IntBuffer || buffer instanceof FloatBuffer
                        ? 2
                        : buffer instanceof LongBuffer || buffer instanceof DoubleBuffer ? 3 : 1;
        if (buffer.isDirect()) {
            return new Place(null, Raw.addressOf(buffer), (long) buffer.capacity() << shift, buffer);
        }
        Object array = buffer.array();
        long length = java.lang.reflect.Array.getLength(array);
        return new Place(array, shift == 3 ? Sizes.align(Raw.BYTES, 8) : Raw.BYTES, length << shift, null);
    }

    public Place plus(long bytes) {
        return new Place(array, offset + bytes, bytes < 0 ? 0 : Math.max(0, room - bytes), buffer);
    }

    /** Copies host memory out, up to a limit. */
    public byte[] read(long limit) {
        byte[] bytes = new byte[Math.toIntExact(Math.min(limit, room))];
        Raw.copy(array, offset, bytes, Raw.BYTES, bytes.length);
        return bytes;
    }

    public void write(int bytes, long value) {
        Result.INVALID_VALUE.unless(bytes <= room, "the result does not fit in the host memory given for it");
        Raw.put(array, offset, bytes, value);
    }
}
