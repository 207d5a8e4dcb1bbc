package dev.reprise.storage;

import com.sun.jna.LastErrorException;
import com.sun.jna.Pointer;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.zip.CRC32C;

/**
 * Reads a tmpfs file through a mapping. {@code read} would move each page to the kernel's active list, under one lock
 * for all threads, which more than doubles the time; page faults in a sequential mapping do not.
 */
final class MappedFile implements AutoCloseable {
    /** Small enough to be in the core's cache still when it is checksummed. */
    private static final int PIECE = 128 << 10;

    /** A page fault maps all of the aligned block around it. */
    private static final int FAULT_BLOCK = 64 << 10;

    private final long address;
    private final long length;

    MappedFile(int fd, long length) throws IOException {
        this.length = length;
        try {
            address = Libc.mmap(0, length, Libc.PROT_READ, Libc.MAP_SHARED, fd, 0);
        } catch (LastErrorException e) {
            throw new Libc.Failure(e);
        }
        Libc.madvise(address, length, Libc.MADV_SEQUENTIAL);
    }

    long length() {
        return length;
    }

    /** Copies to index {@code at} of the buffer, and returns the checksum of the copy. */
    int copy(long offset, int bytes, ByteBuffer to, int at) {
        ByteBuffer from = new Pointer(address).getByteBuffer(offset, bytes);
        CRC32C crc = new CRC32C();
        for (int done = 0; done < bytes; done += PIECE) {
            int step = Math.min(PIECE, bytes - done);
            to.put(at + done, from, done, step);
            crc.update(to.slice(at + done, step));
        }
        return (int) crc.getValue();
    }

    /** Unmaps what has been copied. Otherwise the whole snapshot would come to count as the job's resident memory. */
    void drop(long offset, long bytes) {
        long start = Math.max(address, (address + offset) & -FAULT_BLOCK);
        long end = Math.min(address + length, Staging.roundUp(address + offset + bytes, FAULT_BLOCK));
        Libc.madvise(start, end - start, Libc.MADV_DONTNEED);
    }

    @Override
    public void close() {
        Libc.munmap(address, length);
    }
}
