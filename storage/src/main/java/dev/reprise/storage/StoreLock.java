package dev.reprise.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.reprise.seam.RepriseException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashSet;
import java.util.Set;

/** An fcntl lock on a file that names its holder. The kernel releases it however the process ends. */
public final class StoreLock implements AutoCloseable {
    static final String FILE = "lock";

    /** Closing any descriptor of a file drops the process's fcntl lock on it, so a held one is never opened again. */
    private static final Set<Object> HELD = new HashSet<>();

    private final Path file;
    private final FileChannel channel;
    private final Object inode;

    private StoreLock(Path file, FileChannel channel) throws IOException {
        this.file = file;
        this.channel = channel;
        inode = inode(file);
    }

    /** For a process that writes to a directory without being its job. Makes the directory if need be. */
    public static StoreLock take(Path directory) {
        try {
            Trust trust = Trust.ofThisProcess();
            return take(Store.prepare(directory.toAbsolutePath(), trust), trust);
        } catch (IOException e) {
            throw Failures.cannot("keep snapshots in", directory, e);
        }
    }

    static synchronized StoreLock take(Path store, Trust trust) throws IOException {
        Path file = store.resolve(FILE);
        if (Files.exists(file, NOFOLLOW_LINKS) && HELD.contains(inode(file))) {
            throw inUse(store, thisProcess());
        }
        FileChannel channel = FileChannel.open(
                file,
                Set.of(CREATE, WRITE, NOFOLLOW_LINKS),
                PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
        try {
            // This also finds, now and not at restore, a file system that keeps no owners or modes.
            trust.checkPrivate(file);
            if (channel.tryLock() == null) {
                throw inUse(store, new String(Directories.read(file), UTF_8).strip());
            }
            StoreLock lock = new StoreLock(file, channel);
            lock.nameHolder();
            HELD.add(lock.inode);
            return lock;
        } catch (IOException | RuntimeException e) {
            channel.close();
            throw e;
        }
    }

    private void nameHolder() {
        try {
            channel.truncate(0).write(ByteBuffer.wrap((thisProcess() + "\n").getBytes(UTF_8)));
        } catch (IOException e) {
            // The text only improves a message, and a full disk must not prevent a restore.
        }
    }

    private static String thisProcess() throws IOException {
        String host = new String(Directories.read(Path.of("/proc/sys/kernel/hostname")), UTF_8).strip();
        // ProcessHandle is slow to start.
        return "process " + Files.readSymbolicLink(Path.of("/proc/self")) + " on " + host;
    }

    private static RepriseException inUse(Path store, String holder) {
        return new RepriseException("The directory " + store + " is in use by another job or peer"
                + (holder.isEmpty() ? "" : " (" + holder + ")") + ". Stop that, or choose another directory.");
    }

    private static Object inode(Path file) throws IOException {
        return Files.readAttributes(file, BasicFileAttributes.class, NOFOLLOW_LINKS)
                .fileKey();
    }

    /** False once the file has been deleted or replaced. */
    boolean isHeld() throws IOException {
        try {
            return channel.isOpen() && inode(file).equals(inode);
        } catch (NoSuchFileException e) {
            return false;
        }
    }

    /** The file stays: deleting it would let two jobs lock two files of the same name. */
    @Override
    public void close() throws IOException {
        synchronized (StoreLock.class) {
            if (channel.isOpen()) {
                HELD.remove(inode);
                channel.close();
            }
        }
    }
}
