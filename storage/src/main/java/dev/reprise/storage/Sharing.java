package dev.reprise.storage;

import dev.reprise.seam.Scannable;
import java.io.IOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What lets a snapshot use chunks that are stored already: those of the one before, and those copied ahead. */
final class Sharing {
    /** A smaller snapshot shares nothing: it is written in no time, and damage to one then spares the others. */
    static final long LEAST_BYTES = 16 << 20;

    final ChunkIndex index;
    private final Scratch scratch;
    private @Nullable Key key;

    Sharing(Scratch scratch, @Nullable Key key, long expectedChunks) {
        this.scratch = scratch;
        this.key = key;
        index = new ChunkIndex(scratch, expectedChunks);
    }

    /** Links the files of the snapshot before, if they are as they were when it was written or restored. */
    static Sharing with(@Nullable Snapshot base, DataFiles files, Scratch scratch) {
        try {
            if (base != null && base.manifest().digests() != null && base.isUntouched()) {
                Map<String, StoredRegion> regions = base.regions(scratch);
                Key key = base.readDigests(regions, scratch);
                files.inherit(base.path(), base.manifest().data());
                Sharing sharing = new Sharing(scratch, key, base.bytes() / Scannable.CHUNK_BYTES + regions.size());
                for (StoredRegion region : regions.values()) {
                    if (region.digests != null) {
                        sharing.index.add(region, true);
                    }
                }
                return sharing;
            }
        } catch (IOException | DamagedSnapshotException goneOrNoHardLinks) {
            // A full snapshot needs neither.
        }
        return new Sharing(scratch, null, 0);
    }

    synchronized Key key() {
        if (key == null) {
            key = Key.random(scratch);
        }
        return key;
    }
}
