package dev.reprise.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** A job's store of snapshots, seen from outside. */
final class Snapshots {
    /** The agent's default. */
    private static final int KEPT = 2;

    private final Path directory;
    private Set<Object> lastFiles = Set.of();

    Snapshots(Path directory) {
        this.directory = directory;
    }

    /** Oldest first, with any that is being written or deleted. */
    List<Path> list() {
        try (Stream<Path> entries = Files.list(directory)) {
            return entries.filter(entry -> entry.getFileName().toString().startsWith("snapshot-"))
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Old snapshots are deleted after the commit, and a checkpoint asked for meanwhile would wait for that. */
    void awaitPruned(Job job) {
        job.await("the deletion of old snapshots", () -> list().size() <= KEPT);
    }

    /** The size of the newest snapshot's files, without those that it shares with the newest at the last call. */
    long bytesWritten() throws IOException {
        List<Path> snapshots = list();
        Set<Object> files = new HashSet<>();
        long bytes = 0;
        try (Stream<Path> paths = Files.walk(snapshots.get(snapshots.size() - 1))) {
            for (Path path : paths.toList()) {
                BasicFileAttributes file = Files.readAttributes(path, BasicFileAttributes.class);
                if (file.isRegularFile() && files.add(file.fileKey()) && !lastFiles.contains(file.fileKey())) {
                    bytes += file.size();
                }
            }
        }
        lastFiles = files;
        return bytes;
    }

    /** Counts shared files once and holes not at all. Java cannot see a file's blocks. */
    long bytesOnDisk() throws IOException {
        Process du = new ProcessBuilder("du", "-sk", directory.toString())
                .redirectError(Redirect.INHERIT)
                .start();
        String kibibytes = new String(du.getInputStream().readAllBytes(), UTF_8).split("\t", 2)[0];
        if (!kibibytes.matches("[0-9]+")) {
            throw new BenchmarkException("du gave no size for " + directory + ".");
        }
        return Long.parseLong(kibibytes) << 10;
    }
}
