package dev.reprise.storage;

import com.sun.jna.LastErrorException;
import com.sun.jna.Native;
import com.sun.jna.NativeLibrary;
import com.sun.jna.Platform;
import java.io.IOException;
import java.nio.file.Path;

/**
 * The system calls of the pipeline, on 64-bit Linux. A FileChannel would hide {@code errno}, close when its thread is
 * interrupted, and align direct I/O to the file system's block size, which on NFS is up to 1 MiB.
 */
final class Libc {
    static final int O_RDONLY = 0;
    static final int O_WRONLY = 1;
    static final int O_CREAT = 0x40;
    static final int O_CLOEXEC = 0x80000;
    static final int O_DIRECT = Platform.isARM() ? 0x10000 : Platform.isPPC() ? 0x20000 : 0x4000;
    static final int F_SETFL = 4;
    static final int PROT_READ = 1;
    static final int PROT_READ_WRITE = 3;
    static final int MAP_SHARED = 1;
    static final int MAP_PRIVATE_ANONYMOUS = 0x22;
    static final int MADV_SEQUENTIAL = 2;
    static final int MADV_DONTNEED = 4;
    static final int MADV_HUGEPAGE = 14;
    /** With {@code FALLOC_FL_KEEP_SIZE}. */
    static final int PUNCH_HOLE = 3;

    static final int EINTR = 4;
    static final int EINVAL = 22;
    private static final int ENOSPC = 28;
    private static final int EDQUOT = 122;

    static {
        Native.register(Libc.class, NativeLibrary.getProcess());
    }

    private Libc() {}

    /** A failed system call. */
    static final class Failure extends IOException {
        private final int errno;

        Failure(LastErrorException cause) {
            super(strerror(cause.getErrorCode()), cause);
            errno = cause.getErrorCode();
        }

        boolean isDiskFull() {
            return errno == ENOSPC || errno == EDQUOT;
        }
    }

    /** The path as the JDK's own calls would encode it. */
    static byte[] string(Path path) {
        return Native.toByteArray(path.toString(), System.getProperty("sun.jnu.encoding"));
    }

    static void makeDirectory(Path path) throws Failure {
        try {
            mkdir(string(path), Trust.DIRECTORY_MODE);
        } catch (LastErrorException e) {
            throw new Failure(e);
        }
    }

    static native int open(byte[] path, int flags, int mode) throws LastErrorException;

    private static native int mkdir(byte[] path, int mode) throws LastErrorException;

    static native long pread(int fd, long address, long bytes, long offset) throws LastErrorException;

    static native long pwrite(int fd, long address, long bytes, long offset) throws LastErrorException;

    static native int fsync(int fd) throws LastErrorException;

    static native long mmap(long address, long bytes, int protection, int flags, int fd, long offset)
            throws LastErrorException;

    // Callers can carry on when one of the following fails.

    static native int close(int fd);

    static native int fcntl(int fd, int command, long argument);

    static native int fallocate(int fd, int mode, long offset, long bytes);

    /** With {@code PRIO_PROCESS} and 0, that of the calling thread. */
    static native int setpriority(int which, int who, int nice);

    static native int statfs(byte[] path, long[] result);

    static native int madvise(long address, long bytes, int advice);

    static native int munmap(long address, long bytes);

    static native String strerror(int errno);
}
