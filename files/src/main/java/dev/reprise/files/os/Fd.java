package dev.reprise.files.os;

import dev.reprise.jvm.vm.Internals;
import java.io.FileDescriptor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** A file descriptor, of Reprise's or of the program's. */
public final class Fd implements Content {
    public static final int LAST_STANDARD = 2;

    private static final long NUMBER = Internals.offset(FileDescriptor.class, "fd");
    private static final int OWNER_ONLY = 0600;
    private static final int PROT_READ = 1;
    private static final int PROT_READ_WRITE = 3;
    private static final int MAP_SHARED_FIXED = 0x11;

    private final int number;
    private final Object name;

    private Fd(int number, Object name) {
        this.number = number;
        this.name = name;
    }

    /** Negative if it is closed. */
    public static int numberOf(FileDescriptor descriptor) {
        return Internals.UNSAFE.getInt(descriptor, NUMBER);
    }

    public static Fd of(FileDescriptor descriptor) {
        return of(numberOf(descriptor));
    }

    public static Fd of(int number) {
        return new Fd(number, "a file of the program");
    }

    /** A file that it creates is owner-only. */
    public static Fd open(Path path, int flags) throws IOException {
        return new Fd((int) Libc.check(Libc.open(Libc.string(path), flags | Libc.O_CLOEXEC, OWNER_ONLY), path), path);
    }

    /** A file without a name, in memory. */
    public static Fd anonymous() throws IOException {
        return new Fd((int) Libc.check(Libc.memfd_create("reprise", 1), "memfd_create"), "a file in memory");
    }

    public int number() {
        return number;
    }

    /** Reaches the open file even if it has been deleted. */
    public Path link() {
        return Path.of("/proc/self/fd/" + number);
    }

    /** The file's present name, or something such as {@code pipe:[7]}. */
    public Path target() throws IOException {
        return Files.readSymbolicLink(link());
    }

    public int flags() throws IOException {
        return (int) Libc.check(Libc.fcntl(number, Libc.F_GETFL, 0), name);
    }

    /** Negative if the file has no positions. */
    public long position() {
        return Libc.lseek(number, 0, Libc.SEEK_CUR);
    }

    public void seek(long position) throws IOException {
        Libc.check(Libc.lseek(number, position, Libc.SEEK_SET), name);
    }

    @Override
    public byte[] read(long offset, int length) throws IOException {
        byte[] bytes = new byte[length];
        int done = 0;
        while (done < length) {
            byte[] part = done == 0 ? bytes : new byte[length - done];
            int count = (int) Libc.check(Libc.pread(number, part, part.length, offset + done), name);
            if (count == 0) {
                return Arrays.copyOf(bytes, done);
            }
            System.arraycopy(part, 0, bytes, done, count);
            done += count;
        }
        return bytes;
    }

    public void write(long offset, byte[] bytes) throws IOException {
        for (int done = 0; done < bytes.length; ) {
            byte[] rest = done == 0 ? bytes : Arrays.copyOfRange(bytes, done, bytes.length);
            done += (int) Libc.check(Libc.pwrite(number, rest, rest.length, offset + done), name);
        }
    }

    public void truncate(long length) throws IOException {
        Libc.check(Libc.ftruncate(number, length), name);
    }

    /** What {@link java.io.RandomAccessFile#setLength} does, with its messages. */
    public void setLength(long length) throws IOException {
        if (number < 0) {
            throw new IOException("Stream Closed");
        } else if (Libc.ftruncate(number, length) != 0) {
            throw new IOException(Libc.lastError());
        } else if (position() > length) {
            seek(length);
        }
    }

    public void sync() throws IOException {
        Libc.check(Libc.fsync(number), name);
    }

    /** Replaces whatever is mapped there. */
    public void mapAt(long address, long bytes, boolean writable, long offset) throws IOException {
        int protection = writable ? PROT_READ_WRITE : PROT_READ;
        Libc.check(Libc.mmap(address, bytes, protection, MAP_SHARED_FIXED, number, offset), name);
    }

    /** The descriptor owns it from now on. */
    public void handTo(FileDescriptor descriptor) {
        Internals.UNSAFE.putIntVolatile(descriptor, NUMBER, number);
    }

    @Override
    public void close() throws IOException {
        Libc.check(Libc.close(number), name);
    }
}
