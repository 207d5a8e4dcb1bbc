package dev.reprise.bench;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import com.sun.nio.file.ExtendedOpenOption;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Times the disk by itself: direct I/O in large blocks, from threads that each have a file. */
final class DiskProbe {
    private static final int THREADS = 8;
    private static final int BLOCK = 8 << 20;
    private static final int ALIGNMENT = 4096;

    private interface Transfer {
        void run(Path file, ByteBuffer block) throws IOException;
    }

    private final long bytesPerThread;
    private final List<ByteBuffer> blocks = new ArrayList<>();

    /** Rounds {@code bytes} up to whole pages for each thread. */
    DiskProbe(long bytes) {
        bytesPerThread = -Math.floorDiv(-bytes, THREADS * ALIGNMENT) * ALIGNMENT;
        SplittableRandom random = new SplittableRandom(1);
        byte[] noise = new byte[BLOCK];
        for (int i = 0; i < THREADS; i++) {
            random.nextBytes(noise);
            blocks.add(ByteBuffer.allocateDirect(BLOCK + ALIGNMENT)
                    .alignedSlice(ALIGNMENT)
                    .put(noise));
        }
    }

    /** Returns the nanoseconds to write and sync the bytes. */
    long write(Path directory) throws IOException {
        return time(directory, (file, block) -> {
            try (FileChannel channel = FileChannel.open(file, CREATE_NEW, WRITE, ExtendedOpenOption.DIRECT)) {
                for (long done = 0; done < bytesPerThread; ) {
                    done += channel.write(next(block, done));
                }
                channel.force(true);
            }
        });
    }

    /** Returns the nanoseconds to read what {@link #write} wrote. */
    long read(Path directory) throws IOException {
        return time(directory, (file, block) -> {
            try (FileChannel channel = FileChannel.open(file, READ, ExtendedOpenOption.DIRECT)) {
                for (long done = 0; done < bytesPerThread; ) {
                    int count = channel.read(next(block, done));
                    if (count < 0) {
                        throw new EOFException(file.toString());
                    }
                    done += count;
                }
            }
        });
    }

    private ByteBuffer next(ByteBuffer block, long done) {
        return block.clear().limit((int) Math.min(BLOCK, bytesPerThread - done));
    }

    private long time(Path directory, Transfer transfer) throws IOException {
        List<Callable<Long>> tasks = new ArrayList<>();
        for (ByteBuffer block : blocks) {
            Path file = directory.resolve("probe-" + tasks.size());
            tasks.add(() -> {
                transfer.run(file, block);
                return System.nanoTime();
            });
        }
        ExecutorService threads = Executors.newFixedThreadPool(THREADS);
        try {
            long start = System.nanoTime();
            long slowest = 0;
            for (Future<Long> end : threads.invokeAll(tasks)) {
                slowest = Math.max(slowest, end.get() - start);
            }
            return slowest;
        } catch (ExecutionException | InterruptedException e) {
            throw new IOException("Direct I/O in " + directory + " failed: " + e.getMessage(), e);
        } finally {
            threads.shutdown();
        }
    }
}
