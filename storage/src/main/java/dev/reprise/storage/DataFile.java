package dev.reprise.storage;

import com.sun.jna.LastErrorException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An open file, read and written at given offsets from native memory. Several threads may read at once. */
final class DataFile implements AutoCloseable {
    final Path path;
    private final int fd;
    private volatile boolean direct;
    private @Nullable MappedFile mapped;
    /** The same file without direct I/O, for as many of its first bytes as have been read ahead. */
    private volatile @Nullable DataFile cached;

    private volatile long cachedBytes;

    private DataFile(Path path, int flags, boolean wantDirect) throws IOException {
        this.path = path;
        try {
            fd = Libc.open(Libc.string(path), flags | Libc.O_CLOEXEC, Trust.FILE_MODE);
        } catch (LastErrorException e) {
            throw new Libc.Failure(e);
        }
        direct = wantDirect && Libc.fcntl(fd, Libc.F_SETFL, Libc.O_DIRECT) == 0;
    }

    static DataFile create(Path path, boolean direct) throws IOException {
        return new DataFile(path, Libc.O_WRONLY | Libc.O_CREAT, direct);
    }

    static DataFile open(Path path, boolean direct) throws IOException {
        return new DataFile(path, Libc.O_RDONLY, direct);
    }

    /** From now on, readers are to go through {@link #mapped}. */
    void map() throws IOException {
        long length = Files.size(path);
        mapped = length == 0 ? null : new MappedFile(fd, length);
    }

    @Nullable
    MappedFile mapped() {
        return mapped;
    }

    /** Punches holes where the chunks are. Returns their size, or -1 if the file system cannot. */
    static long discard(Path path, List<Chunk> chunks) throws IOException {
        long freed = 0;
        try (DataFile file = new DataFile(path, Libc.O_WRONLY, false)) {
            for (int first = 0, last = 0; first < chunks.size(); first = ++last) {
                while (last + 1 < chunks.size() && chunks.get(last + 1).follows(chunks.get(last))) {
                    last++;
                }
                // Whole pages only: the rest of a page may be written directly meanwhile.
                long start = Staging.roundUp(chunks.get(first).offset(), Staging.PAGE);
                long end = (chunks.get(last).offset() + chunks.get(last).span()) & -Staging.PAGE;
                if (end > start && Libc.fallocate(file.fd, Libc.PUNCH_HOLE, start, end - start) != 0) {
                    return -1;
                }
                freed += Math.max(0, end - start);
            }
        }
        return freed;
    }

    void write(long address, int length, long offset) throws IOException {
        for (long done = 0; done < length; ) {
            boolean wasDirect = direct;
            try {
                done += Libc.pwrite(fd, address + done, length - done, offset + done);
            } catch (LastErrorException e) {
                prepareRetry(e, wasDirect);
            }
        }
    }

    /** Reads up to {@code wanted} bytes and returns their number, which is below {@code needed} only at the end. */
    int read(long address, int needed, int wanted, long offset) throws IOException {
        DataFile ahead = cached;
        if (ahead != null && offset + needed <= cachedBytes) {
            return ahead.read(address, needed, wanted, offset);
        }
        int done = 0;
        while (done < needed) {
            boolean wasDirect = direct;
            try {
                int count = (int) Libc.pread(fd, address + done, wanted - done, offset + done);
                if (count == 0) {
                    break;
                }
                done += count;
            } catch (LastErrorException e) {
                prepareRetry(e, wasDirect);
            }
        }
        return done;
    }

    /** Reads on through the page cache, where later reads then find those bytes. Returns their number. */
    int cacheNext(long address, int wanted) throws IOException {
        DataFile ahead = cached != null ? cached : open(path, false);
        cached = ahead;
        long from = cachedBytes;
        int done = ahead.read(address, wanted, wanted, from);
        cachedBytes = from + done;
        return done;
    }

    /** Some file systems accept O_DIRECT and then reject a request, as for a stricter alignment than ours. */
    private void prepareRetry(LastErrorException e, boolean wasDirect) throws IOException {
        if (e.getErrorCode() == Libc.EINVAL && wasDirect) {
            useCache();
        } else if (e.getErrorCode() != Libc.EINTR) {
            throw new Libc.Failure(e);
        }
    }

    /** Ends direct I/O, and with it the need for alignment. */
    void useCache() {
        Libc.fcntl(fd, Libc.F_SETFL, 0);
        direct = false;
    }

    void sync() throws IOException {
        try {
            Libc.fsync(fd);
        } catch (LastErrorException e) {
            throw new Libc.Failure(e);
        }
    }

    @Override
    public void close() {
        if (mapped != null) {
            mapped.close();
        }
        if (cached != null) {
            cached.close();
        }
        Libc.close(fd);
    }
}
