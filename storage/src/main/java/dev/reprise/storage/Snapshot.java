package dev.reprise.storage;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.reprise.seam.RepriseException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** A committed snapshot. Finding and opening one loads no native code, since a restore does both before all else. */
public final class Snapshot {
    private final Path path;
    private final Manifest manifest;
    private final int manifestBytes;

    Snapshot(Path path, Manifest manifest, int manifestBytes) {
        this.path = path;
        this.manifest = manifest;
        this.manifestBytes = manifestBytes;
    }

    /**
     * The snapshots to try for a path, damaged ones included: the one it names, or else the newest in that store and
     * then the same job's earlier ones.
     */
    public static List<Path> find(Path path) {
        try {
            List<Path> found = new ArrayList<>();
            List<SnapshotName> names = SnapshotName.list(path);
            for (SnapshotName name : names) {
                if (name.job().equals(names.get(0).job())) {
                    found.add(path.resolve(name.toString()));
                }
            }
            if (!found.isEmpty()) {
                return found;
            }
            if (looksLikeSnapshot(path.toRealPath())) {
                return List.of(path);
            }
            throw new RepriseException("There is no snapshot in " + path
                    + ". Name the dir= of a job that has taken a checkpoint, or one snapshot in it.");
        } catch (IOException e) {
            throw Failures.cannot("look for snapshots in", path, e);
        }
    }

    /** A renamed snapshot is known by its files. Other software has a manifest.json too, so that is not enough. */
    private static boolean looksLikeSnapshot(Path directory) throws IOException {
        String name = String.valueOf(directory.getFileName());
        int files = 0;
        for (String entry : Directories.list(directory)) {
            files += Directories.isSnapshotFile(entry) ? 1 : 0;
        }
        return SnapshotName.parse(name) != null || (files >= 2 && !SnapshotName.isPartial(name));
    }

    /** Verifies who could have written it, its manifest and version, and the presence and length of its files. */
    public static Snapshot open(Path path) {
        try {
            return open(path.toRealPath(), Trust.ofThisProcess());
        } catch (IOException e) {
            throw Failures.cannot("open the snapshot", path, e);
        }
    }

    static Snapshot open(Path directory, Trust trust) throws IOException {
        trust.checkPrivate(directory);
        trust.checkStore(directory.resolve("..").normalize());
        List<String> present = Directories.list(directory);
        Path manifestFile = directory.resolve(Manifest.FILE);
        checkedLength(manifestFile, trust);
        byte[] encoded = Directories.read(manifestFile);
        Manifest manifest = Manifest.decode(manifestFile, encoded);
        Map<String, Long> lengths = manifest.fileLengths();
        for (Map.Entry<String, Long> expected : lengths.entrySet()) {
            Path file = directory.resolve(expected.getKey());
            long length = checkedLength(file, trust);
            if (length != expected.getValue()) {
                throw new DamagedSnapshotException(file, "has " + length + " bytes instead of " + expected.getValue());
            }
        }
        for (String name : present) {
            if (!name.equals(Manifest.FILE) && !lengths.containsKey(name)) {
                throw new DamagedSnapshotException(directory.resolve(name), "does not belong to it");
            }
        }
        return new Snapshot(directory, manifest, encoded.length);
    }

    private static long checkedLength(Path file, Trust trust) throws IOException {
        BasicFileAttributes attributes;
        try {
            attributes = Files.readAttributes(file, BasicFileAttributes.class, NOFOLLOW_LINKS);
        } catch (NoSuchFileException e) {
            throw new DamagedSnapshotException(file, "is missing", e);
        }
        if (!attributes.isRegularFile()) {
            throw new DamagedSnapshotException(file, "is not a regular file");
        }
        trust.checkPrivate(file);
        return attributes.size();
    }

    /** Verifies the chunk table. Each chunk is verified as it is read. */
    public Reader reader() {
        Path file = path.resolve(ChunkTable.FILE);
        try {
            byte[] table = Directories.read(file);
            if (Manifest.checksum(table) != manifest.tableChecksum()) {
                throw new DamagedSnapshotException(file, "does not match its checksum");
            }
            return new Reader(path, manifest.data(), ChunkTable.decode(table));
        } catch (IOException e) {
            throw Failures.cannot("read", path, e);
        }
    }

    /** Absolute, and free of symbolic links. */
    public Path path() {
        return path;
    }

    /** The job's {@link UndoFiles} beside this snapshot, if it has any. Checks who could have written them. */
    public Path undoDirectory() {
        Path undo = UndoFiles.directory(path.resolve("..").normalize(), manifest.job());
        try {
            if (Files.exists(undo, NOFOLLOW_LINKS)) {
                Trust trust = Trust.ofThisProcess();
                trust.checkPrivate(undo);
                for (String name : Directories.list(undo)) {
                    trust.checkPrivate(undo.resolve(name));
                }
            }
            return undo;
        } catch (IOException e) {
            throw Failures.cannot("read", undo, e);
        }
    }

    public Map<String, List<String>> notes() {
        return Collections.unmodifiableMap(manifest.notes());
    }

    /** The size of all its regions. */
    public long bytes() {
        return manifest.bytes();
    }

    /** The size of all its files. */
    public long storedBytes() {
        long total = manifestBytes;
        for (long length : manifest.fileLengths().values()) {
            total += length;
        }
        return total;
    }

    public Instant created() {
        return Instant.ofEpochMilli(manifest.createdMillis());
    }

    Manifest manifest() {
        return manifest;
    }
}
