package dev.reprise.storage;

import com.sun.jna.LastErrorException;
import com.sun.jna.Native;
import com.sun.jna.Pointer;
import dev.reprise.seam.RepriseException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.zip.CRC32C;

/** A worker's buffer. It is mapped memory, so it counts against none of the job's limits and is freed on close. */
final class Staging implements AutoCloseable {
    /** The alignment of direct I/O. */
    static final int PAGE = 4096;

    private static final int HUGE_PAGE = 2 << 20;

    final long address;
    final ByteBuffer bytes;
    private final long mapping;
    private final long mappedBytes;

    Staging(int atLeast) {
        long size = roundUp(atLeast, PAGE);
        // Huge pages need an aligned address. The slack is never touched, so it costs no memory.
        mappedBytes = size + HUGE_PAGE;
        try {
            mapping = Libc.mmap(0, mappedBytes, Libc.PROT_READ_WRITE, Libc.MAP_PRIVATE_ANONYMOUS, -1, 0);
        } catch (LastErrorException e) {
            throw new RepriseException(
                    "Cannot map a buffer of " + size + " bytes: " + e.getMessage() + ". Free some host memory.", e);
        }
        address = roundUp(mapping, HUGE_PAGE);
        Libc.madvise(address, size, Libc.MADV_HUGEPAGE);
        bytes = new Pointer(address).getByteBuffer(0, size);
    }

    static long roundUp(long value, int powerOfTwo) {
        return (value + powerOfTwo - 1) & -powerOfTwo;
    }

    int checksum(int at, int length) {
        CRC32C crc = new CRC32C();
        crc.update(bytes.slice(at, length));
        return (int) crc.getValue();
    }

    static long address(ByteBuffer direct) {
        return Pointer.nativeValue(Native.getDirectBufferPointer(direct));
    }

    /** Whether these bytes repeat their first eight. */
    boolean isConstant(int at, int length) {
        int rest = length - Long.BYTES;
        return rest >= 0 && bytes.slice(at, rest).mismatch(bytes.slice(at + Long.BYTES, rest)) < 0;
    }

    /** Eight bytes, as {@link #fill} takes them. */
    long pattern(int at) {
        return bytes.slice(at, Long.BYTES).order(ByteOrder.LITTLE_ENDIAN).getLong();
    }

    /** Repeats eight little-endian bytes. */
    void fill(int at, int length, long pattern) {
        int done = Math.min(length, Long.BYTES);
        for (int i = 0; i < done; i++) {
            bytes.put(at + i, (byte) (pattern >>> (Byte.SIZE * i)));
        }
        for (; done < length; done *= 2) {
            bytes.put(at + done, bytes, at, Math.min(done, length - done));
        }
    }

    @Override
    public void close() {
        Libc.munmap(mapping, mappedBytes);
    }
}
