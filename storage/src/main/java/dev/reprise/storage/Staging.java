package dev.reprise.storage;

import com.sun.jna.LastErrorException;
import com.sun.jna.Pointer;
import dev.reprise.seam.RepriseException;
import java.nio.ByteBuffer;
import java.util.zip.CRC32C;

/** A worker's buffer. It is mapped memory, so it counts against none of the job's limits and is freed on close. */
final class Staging implements AutoCloseable {
    /** The alignment of direct I/O. */
    static final int PAGE = 4096;

    private static final int HUGE_PAGE = 2 << 20;
    private static final byte[] ZEROS = new byte[64 << 10];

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

    boolean isZero(int at, int length) {
        for (int done = 0; done < length; done += ZEROS.length) {
            int step = Math.min(ZEROS.length, length - done);
            if (bytes.slice(at + done, step).mismatch(ByteBuffer.wrap(ZEROS, 0, step)) >= 0) {
                return false;
            }
        }
        return true;
    }

    void zero(int at, int length) {
        new Pointer(address).setMemory(at, length, (byte) 0);
    }

    @Override
    public void close() {
        Libc.munmap(mapping, mappedBytes);
    }
}
