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
final class Export {
    private Export() {}

    static Snapshot run(Snapshot from, Path target) throws IOException {
        if (Files.exists(target, LinkOption.NOFOLLOW_LINKS)) {
            throw new RepriseException("Cannot export to " + target + ": it exists. Name a new directory.");
        }
        Path parent = Objects.requireNonNull(target.getParent());
        Directories.makeDurably(parent);
        Path partial = Files.createTempDirectory(parent, target.getFileName() + SnapshotName.PARTIAL);
        try {
            Manifest manifest = copy(from, partial);
            Files.move(partial, target);
            Directories.sync(parent);
            return Snapshot.written(target.toRealPath(), manifest);
        } finally {
            if (Files.exists(partial)) {
                Directories.erase(partial);
            }
        }
    }

    private static Manifest copy(Snapshot from, Path directory) throws IOException {
        try (Scratch scratch = new Scratch();
                OpenFiles files = new OpenFiles(from.path(), from.manifest().data())) {
            Map<String, StoredRegion> regions = from.regions(scratch);
            Key key = from.readDigests(regions, scratch);
            try (Contents contents =
                    new Contents(directory, scratch, new DataFiles(directory), new Sharing(scratch, key, 0))) {
                List<Part> parts = new ArrayList<>();
                regions.forEach((name, region) -> {
                    contents.add(name, region);
                    parts.add(RereadRegion.part(name, region, files));
                });
                contents.writeAlone(parts);
                contents.flush();
                return contents.seal(from.manifest().head(), contents.files.usedBytes(regions.values()), key != null);
            }
        }
    }
}
