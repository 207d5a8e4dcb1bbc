package dev.reprise.storage;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.reprise.seam.RepriseException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributes;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A committed snapshot. Finding and opening one loads no native code, since a restore does both before all else. */
public final class Snapshot {
    private final Path path;
    private final Manifest manifest;
    /** Of each file, when it was opened or written. */
    private final Map<String, PosixFileAttributes> files;

    private Snapshot(Path path, Manifest manifest, Map<String, PosixFileAttributes> files) {
        this.path = path;
        this.manifest = manifest;
        this.files = files;
    }

    /** One that this process has just written. */
    static Snapshot written(Path path, Manifest manifest) throws IOException {
        Map<String, PosixFileAttributes> files = new HashMap<>();
        for (String name : Directories.list(path)) {
            files.put(name, attributes(path.resolve(name)));
        }
        return new Snapshot(path, manifest, files);
    }

    /**
     * The snapshots to try for a path, damaged ones included: the one it names, or else the newest in that store and
     * then the same job's earlier ones.
     */
    public static List<Path> find(Path path) {
        return find(path, "");
    }

    /** As {@link #find(Path)}, for one job; if that is empty, for the job of the newest snapshot. */
    public static List<Path> find(Path path, String job) {
        try {
            List<Path> found = new ArrayList<>();
            List<SnapshotName> names = SnapshotName.list(path);
            for (SnapshotName name : names) {
                if (name.job().equals(job.isEmpty() ? names.get(0).job() : job)) {
                    found.add(path.resolve(name.toString()));
                }
            }
            if (!found.isEmpty()) {
                return found;
            }
            if (looksLikeSnapshot(path.toRealPath())) {
                return List.of(path);
            }
            throw new RepriseException("There is no snapshot " + (job.isEmpty() ? "" : "of job " + job + " ") + "in "
                    + path + ". Name the dir= of a job that has taken a checkpoint, or one snapshot in it.");
        } catch (IOException e) {
            throw Failures.cannot("look for snapshots in", path, e);
        }
    }

    /** Whether a file of this name holds chunks, and so is not needed to open a snapshot. */
    public static boolean isData(String file) {
        return file.startsWith(Manifest.Data.PREFIX);
    }

    /** A renamed snapshot is known by its files. Other software has a manifest.json too, so that is not enough. */
    static boolean looksLikeSnapshot(Path directory) throws IOException {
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
        Map<String, PosixFileAttributes> files = new HashMap<>();
        files.put(Manifest.FILE, checked(manifestFile, trust));
        byte[] encoded = Directories.read(manifestFile);
        Manifest manifest = Manifest.decode(manifestFile, encoded);
        Map<String, Long> lengths = manifest.fileLengths();
        for (Map.Entry<String, Long> expected : lengths.entrySet()) {
            Path file = directory.resolve(expected.getKey());
            PosixFileAttributes attributes = checked(file, trust);
            files.put(expected.getKey(), attributes);
            long length = attributes.size();
            if (length != expected.getValue()) {
                throw new DamagedSnapshotException(file, "has " + length + " bytes instead of " + expected.getValue());
            }
        }
        for (String name : present) {
            if (!name.equals(Manifest.FILE) && !lengths.containsKey(name)) {
                throw new DamagedSnapshotException(directory.resolve(name), "does not belong to it");
            }
        }
        return new Snapshot(directory, manifest, files);
    }

    private static PosixFileAttributes checked(Path file, Trust trust) throws IOException {
        PosixFileAttributes attributes;
        try {
            attributes = attributes(file);
        } catch (NoSuchFileException e) {
            throw new DamagedSnapshotException(file, "is missing", e);
        }
        if (!attributes.isRegularFile()) {
            throw new DamagedSnapshotException(file, "is not a regular file");
        }
        trust.checkPrivate(file);
        return attributes;
    }

    private static PosixFileAttributes attributes(Path file) throws IOException {
        return Files.readAttributes(file, PosixFileAttributes.class, NOFOLLOW_LINKS);
    }

    /** Whether nothing has written to its files, replaced one or changed its mode, since it was opened or written. */
    boolean isUntouched() throws IOException {
        for (Map.Entry<String, PosixFileAttributes> file : files.entrySet()) {
            PosixFileAttributes then = file.getValue();
            PosixFileAttributes now = attributes(path.resolve(file.getKey()));
            if (now.size() != then.size()
                    || !now.lastModifiedTime().equals(then.lastModifiedTime())
                    || !now.permissions().equals(then.permissions())
                    || !Objects.equals(now.fileKey(), then.fileKey())) {
                return false;
            }
        }
        return true;
    }

    /** Verifies the tables. Each chunk is verified as it is read. */
    public Reader reader() {
        return reader(null);
    }

    /** As {@link #reader()}; with a supply, for one whose data files are still being filled in. */
    public Reader reader(@Nullable Supply supply) {
        try {
            return new Reader(this, supply);
        } catch (IOException e) {
            throw Failures.cannot("read", path, e);
        }
    }

    /** Writes a copy that shares no file with another snapshot and has no unused bytes, verifying every chunk. */
    public Snapshot export(Path target) {
        try {
            return Export.run(this, target.toAbsolutePath().normalize());
        } catch (IOException e) {
            throw Failures.cannot("export a snapshot to", target, e);
        }
    }

    Map<String, StoredRegion> regions(Scratch scratch) throws IOException {
        return ChunkTable.decode(read(ChunkTable.FILE, manifest.table(), scratch));
    }

    /** Gives its regions their digests. Returns their key, or null if it has none. */
    @Nullable
    Key readDigests(Map<String, StoredRegion> regions, Scratch scratch) throws IOException {
        Manifest.Table digests = manifest.digests();
        return digests == null ? null : DigestTable.decode(read(DigestTable.FILE, digests, scratch), regions.values());
    }

    private ByteBuffer read(String name, Manifest.Table expected, Scratch scratch) throws IOException {
        return verified(name, expected, scratch.read(path.resolve(name), expected.bytes()));
    }

    /** For a process that has not started JNA. */
    Map<String, StoredRegion> regionsOnHeap() throws IOException {
        ByteBuffer table = ByteBuffer.wrap(Directories.read(path.resolve(ChunkTable.FILE)));
        return ChunkTable.decode(verified(ChunkTable.FILE, manifest.table(), table));
    }

    private ByteBuffer verified(String name, Manifest.Table expected, ByteBuffer contents) {
        if (Manifest.Table.of(contents).checksum() != expected.checksum()) {
            throw new DamagedSnapshotException(path.resolve(name), "does not match its checksum");
        }
        return contents;
    }

    /** Absolute, and free of symbolic links. */
    public Path path() {
        return path;
    }

    /** The job's {@link UndoFiles} beside this snapshot, if it has any. Checks who could have written them. */
    public Path undoDirectory() {
        Path undo = UndoFiles.directory(
                path.resolve("..").normalize(), manifest.head().job());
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
        return Collections.unmodifiableMap(manifest.head().notes());
    }

    /** The size of all its regions. */
    public long bytes() {
        return manifest.bytes();
    }

    /** The size of all its files, be they shared or not. */
    public long storedBytes() {
        long total = 0;
        for (PosixFileAttributes file : files.values()) {
            total += file.size();
        }
        return total;
    }

    /** As it was committed, whatever its directory is called now. */
    public SnapshotName name() {
        List<Long> line = manifest.head().line();
        return new SnapshotName(line.get(line.size() - 1), manifest.head().job());
    }

    public Instant created() {
        return Instant.ofEpochMilli(manifest.head().createdMillis());
    }

    Manifest manifest() {
        return manifest;
    }
}
