package dev.reprise.storage;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** The file-system steps that stores, drafts, snapshots and their copies share. */
public final class Directories {
    /** The JDK writes through a buffer of its own, which should stay in the core's cache. */
    private static final int STEP = 256 << 10;

    private Directories() {}

    public static List<String> list(Path directory) throws IOException {
        List<String> names = new ArrayList<>();
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(directory)) {
            for (Path entry : entries) {
                names.add(entry.getFileName().toString());
            }
        } catch (DirectoryIteratorException e) {
            throw e.getCause();
        }
        return names;
    }

    /** Unlike {@link Files#readAllBytes}, it takes none of the job's direct memory. */
    static byte[] read(Path file) throws IOException {
        try (InputStream in = new FileInputStream(file.toFile())) {
            return in.readAllBytes();
        }
    }

    public static void sync(Path directory) throws IOException {
        try (FileChannel channel = FileChannel.open(directory)) {
            channel.force(true);
        }
    }

    public static void makeDurably(Path dir) throws IOException {
        Path parent = dir.getParent();
        if (parent != null && !Files.isDirectory(dir)) {
            makeDurably(parent);
            Files.createDirectories(
                    dir, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
            if (Files.isReadable(parent)) {
                sync(parent);
            }
        }
    }

    /** A new file that only its owner can read. */
    public static FileChannel create(Path file) throws IOException {
        return FileChannel.open(
                file,
                Set.of(StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE),
                PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
    }

    /** Writes the start of the array. */
    public static void write(FileChannel file, long offset, byte[] bytes, int length) throws IOException {
        for (int done = 0; done < length; ) {
            done += file.write(ByteBuffer.wrap(bytes, done, Math.min(STEP, length - done)), offset + done);
        }
    }

    /** Moves an entry of a store, if it is there, to where Reprise never deletes anything. */
    public static void setAside(Path entry) throws IOException {
        if (Files.exists(entry, LinkOption.NOFOLLOW_LINKS)) {
            Path aside = entry.resolveSibling("set-aside");
            makeDurably(aside);
            Files.move(entry, aside.resolve(entry.getFileName() + "-" + System.currentTimeMillis()));
        }
    }

    /** Refuses a directory that another user could have written to. */
    public static void checkPrivate(Path directory) throws IOException {
        Trust.ofThisProcess().checkPrivate(directory);
    }

    static boolean isSnapshotFile(String name) {
        String prefix = Manifest.Data.PREFIX;
        return name.equals(Manifest.FILE)
                || name.equals(ChunkTable.FILE)
                || name.equals(DigestTable.FILE)
                || (name.startsWith(prefix) && SnapshotName.isDigits(name.substring(prefix.length()), 10));
    }

    /** Deletes a snapshot's files, in parallel because freeing their pages is slow, and then its directory. */
    static void erase(Path snapshot) throws IOException {
        List<Crew.Task> deletions = new ArrayList<>();
        for (String name : list(snapshot)) {
            if (isSnapshotFile(name)) {
                deletions.add(() -> Files.delete(snapshot.resolve(name)));
            }
        }
        try (Crew crew = new Crew()) {
            crew.runAll(Crew.shared(deletions, Medium.DISK.workers));
            Files.delete(snapshot);
        } catch (DirectoryNotEmptyException e) {
            // Someone put a file of their own there, which is not ours to delete.
        }
    }
}
