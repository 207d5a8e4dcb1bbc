package dev.reprise.bench;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.IntConsumer;
import java.util.stream.Stream;

/** The benchmark's own directories. They, and the jobs that write to them, go when it ends, also on Ctrl-C. */
final class Scratch {
    /** Jobs' output goes to memory, where a busy disk cannot hold them up. */
    static final Path LOGS = Path.of("/dev/shm");

    interface Task {
        void run(Path emptyDirectory) throws IOException;
    }

    private final List<Path> directories = new CopyOnWriteArrayList<>();

    Scratch() {
        Runtime.getRuntime().addShutdownHook(new Thread(this::cleanUp));
    }

    Path create(Path parent) throws IOException {
        Path directory = Files.createTempDirectory(parent, "reprise-bench");
        directories.add(directory);
        return directory;
    }

    void in(Path parent, Task task) throws IOException {
        Path directory = create(parent);
        try {
            task.run(directory);
        } finally {
            delete(directory);
        }
    }

    static void requireRoom(Path directory, long bytes) throws IOException {
        long free = Files.getFileStore(directory).getUsableSpace();
        if (free < bytes) {
            throw new BenchmarkException("%s has %d MiB free, and a snapshot takes %d. Change --dir or --size."
                    .formatted(directory, free >> 20, bytes >> 20));
        }
    }

    /** Returns when the file system has finished the work, so that none of it falls into the next timing. */
    void delete(Path directory) throws IOException {
        erase(directory);
        directories.remove(directory);
        withDescriptor(directory.resolve("..").normalize(), Libc.INSTANCE::syncfs);
    }

    static void erase(Path directory) throws IOException {
        for (Path path : childrenFirst(directory)) {
            Files.deleteIfExists(path);
        }
    }

    static void sync(Path directory) throws IOException {
        for (Path path : childrenFirst(directory)) {
            try (FileChannel channel = FileChannel.open(path)) {
                channel.force(true);
            }
        }
    }

    /** Drops synced files from the page cache, so that a restore reads the disk as it would after a reboot. */
    static void evict(Path directory) throws IOException {
        for (Path path : childrenFirst(directory)) {
            if (Files.isRegularFile(path)) {
                withDescriptor(path, descriptor -> {
                    int error = Libc.INSTANCE.posix_fadvise(descriptor, 0, 0, Libc.POSIX_FADV_DONTNEED);
                    if (error != 0) {
                        throw new BenchmarkException("Cannot drop " + path + " from the page cache: errno " + error);
                    }
                });
            }
        }
    }

    private void cleanUp() {
        ProcessHandle.current()
                .children()
                .filter(ProcessHandle::destroyForcibly)
                .forEach(process -> process.onExit().join());
        try {
            for (Path directory : directories) {
                delete(directory);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static List<Path> childrenFirst(Path directory) throws IOException {
        try (Stream<Path> paths = Files.walk(directory)) {
            return paths.sorted(Comparator.reverseOrder()).toList();
        }
    }

    private static void withDescriptor(Path path, IntConsumer action) {
        int descriptor = Libc.INSTANCE.open(path.toString(), Libc.O_RDONLY);
        try {
            action.accept(descriptor);
        } finally {
            Libc.INSTANCE.close(descriptor);
        }
    }
}
