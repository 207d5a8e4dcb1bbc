package dev.reprise.storage;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;

/** The file-system steps that stores, drafts and snapshots share. */
final class Directories {
    private Directories() {}

    static List<String> list(Path directory) throws IOException {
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

    static void sync(Path directory) throws IOException {
        try (FileChannel channel = FileChannel.open(directory)) {
            channel.force(true);
        }
    }

    static void makeDurably(Path dir) throws IOException {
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
