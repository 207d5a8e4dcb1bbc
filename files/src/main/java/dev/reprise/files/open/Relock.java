package dev.reprise.files.open;

import dev.reprise.files.undo.Rollback;
import dev.reprise.jvm.vm.Internals;
import dev.reprise.seam.RepriseException;
import java.io.FileDescriptor;
import java.io.IOException;
import java.lang.invoke.MethodType;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Takes a file lock again. */
record Relock(FileLock lock, FileDescriptor descriptor, Reopening reopening) implements Reopening.Step {
    /** Whoever has the lock now is using the files, which must then not be rolled back. */
    @Override
    public void check(Rollback rollback, Map<Path, String> obstacles) throws IOException {
        Path path = reopening.paths().get(descriptor);
        if (path == null || obstacles.containsKey(path) || !Files.isRegularFile(path)) {
            return;
        }
        try (FileChannel probe =
                FileChannel.open(path, lock.isShared() ? StandardOpenOption.READ : StandardOpenOption.WRITE)) {
            if (probe.tryLock(lock.position(), lock.size(), lock.isShared()) == null) {
                obstacles.put(path, taken(path));
            }
        }
    }

    @Override
    public void run() throws IOException {
        FileChannel channel = lock.channel();
        FileLock fresh = channel.tryLock(lock.position(), lock.size(), lock.isShared());
        if (fresh == null) {
            throw new RepriseException(taken(reopening.paths().get(descriptor)));
        }
        Object table = Objects.requireNonNull(Internals.get(channel, channel.getClass(), "fileLockTable"));
        try {
            Internals.lookup()
                    .findVirtual(
                            table.getClass(),
                            "replace",
                            MethodType.methodType(void.class, FileLock.class, FileLock.class))
                    .invoke(table, fresh, lock);
        } catch (Throwable e) {
            throw Internals.unsupported(e);
        }
    }

    private static String taken(@Nullable Path path) {
        return "Another process has locked " + path + ", which the program had locked. End that process.";
    }
}
