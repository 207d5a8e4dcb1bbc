package dev.reprise.files.os;

import com.sun.jna.Native;
import com.sun.jna.NativeLibrary;
import com.sun.jna.Platform;
import java.io.IOException;
import java.nio.file.Path;

/**
 * System calls on 64-bit Linux. The JDK's own would come back through the hooks, close when the program's thread is
 * interrupted, and cannot open a file with given flags or map it at a given address.
 */
public final class Libc {
    public static final int O_RDONLY = 0;
    public static final int O_WRONLY = 1;
    public static final int O_RDWR = 2;
    public static final int O_ACCMODE = 3;
    public static final int O_CREAT = 0x40;
    public static final int O_EXCL = 0x80;
    public static final int O_TRUNC = 0x200;
    public static final int O_APPEND = 0x400;
    public static final int O_NOFOLLOW = Platform.isIntel() ? 0x20000 : 0x8000;
    public static final int AT_FDCWD = -100;
    static final int O_CLOEXEC = 0x80000;
    static final int SEEK_SET = 0;
    static final int SEEK_CUR = 1;
    static final int F_GETFL = 3;

    static final String ENCODING = System.getProperty("sun.jnu.encoding");

    static {
        Native.register(Libc.class, NativeLibrary.getProcess());
    }

    private Libc() {}

    static byte[] string(Path path) {
        return Native.toByteArray(path.toString(), ENCODING);
    }

    static long check(long result, Object what) throws IOException {
        if (result == -1) {
            String why = lastError();
            throw new IOException(what + ": " + why);
        }
        return result;
    }

    static String lastError() {
        return strerror(Native.getLastError());
    }

    /** Flushes every file system. */
    public static native void sync();

    static native int open(byte[] path, int flags, int mode);

    static native long opendir(byte[] path);

    static native long readdir(long directory);

    static native int dirfd(long directory);

    static native int memfd_create(String name, int flags);

    static native long pread(int fd, byte[] bytes, long length, long offset);

    static native long pwrite(int fd, byte[] bytes, long length, long offset);

    static native long lseek(int fd, long offset, int whence);

    static native int ftruncate(int fd, long length);

    static native int fsync(int fd);

    static native int fcntl(int fd, int command, long argument);

    static native long mmap(long address, long bytes, int protection, int flags, int fd, long offset);

    static native int close(int fd);

    private static native String strerror(int errno);
}
