package dev.reprise.storage;

import dev.reprise.seam.RepriseException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Copies a snapshot to files of its own, which hold nothing but its chunks. */
public final class Export {
    private static final int MOST_TRIES = 100;

    private Export() {}

    /** Exports the snapshot that a path names, or the newest in a store whose job may be pruning it. */
    public static Snapshot newest(Path path, Path target) {
        for (int tries = 1; ; tries++) {
            Path source = Snapshot.find(path).get(0);
            try {
                return Snapshot.open(source).export(target);
            } catch (RepriseException e) {
                if (Files.exists(source)) {
                    throw e;
                } else if (source.equals(path) || tries == MOST_TRIES) {
                    throw new RepriseException(
                            "Cannot export " + source
                                    + ": it was deleted meanwhile. Name its store instead, or give the job a higher keep=.",
                            e);
                }
            }
        }
    }

    static Snapshot run(Snapshot from, Path target) throws IOException {
        if (Files.exists(target, LinkOption.NOFOLLOW_LINKS)) {
            throw new RepriseException("Cannot export to " + target + ": it exists. Name a new directory.");
        }
        Path parent = Objects.requireNonNull(target.getParent());
        for (Path above = parent; above != null; above = above.getParent()) {
            if (Files.exists(above.resolve(Manifest.FILE)) && Snapshot.looksLikeSnapshot(above)) {
                throw new RepriseException(
                        "Cannot export to " + target + ": it is inside a snapshot. Name another place.");
            }
        }
        // Once the files are open, a prune does no harm.
        try (Scratch scratch = new Scratch();
                OpenFiles files = new OpenFiles(from.path(), from.manifest().data())) {
            Map<String, StoredRegion> regions = from.regions(scratch);
            Key key = from.readDigests(regions, scratch);
            Directories.makeDurably(parent);
            Path directory = Files.createTempDirectory(parent, target.getFileName() + SnapshotName.PARTIAL);
            Contents contents =
                    new Contents(directory, scratch, new DataFiles(directory), new Sharing(scratch, key, 0));
            // For a signal. Only the command line exports, so the hook can stay.
            Runtime.getRuntime().addShutdownHook(new Thread(() -> discard(contents)));
            try {
                List<Part> parts = new ArrayList<>();
                regions.forEach(
                        (name, region) -> parts.add(RereadRegion.part(name, contents.add(name, region), files)));
                contents.writeAlone(parts);
                contents.flush();
                Manifest manifest =
                        contents.seal(from.manifest().head(), contents.files.usedBytes(regions.values()), key != null);
                Files.move(directory, target);
                Directories.sync(parent);
                return Snapshot.written(target.toRealPath(), manifest);
            } finally {
                discard(contents);
            }
        }
    }

    /** Ends the workers, and deletes the copy unless it has been given its name. */
    private static void discard(Contents contents) {
        contents.pipeline.close();
        try {
            Directories.erase(contents.directory);
        } catch (IOException namedOrErasedAlready) {
            // Nothing else is to be done about it.
        }
    }
}
