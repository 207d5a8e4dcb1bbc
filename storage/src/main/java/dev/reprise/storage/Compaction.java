package dev.reprise.storage;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Moves the chunks that a snapshot still uses out of its emptiest files, so that those go with the snapshots before it.
 * That bounds both the room that a store takes and the number of files that a restore opens.
 */
final class Compaction {
    private static final int FILES_ALLOWED = 512;

    private Compaction() {}

    /** Returns how many bytes of each data file are in use afterwards. The contents must have been flushed. */
    static long[] run(Contents contents, long[] usedBytes) throws IOException {
        Set<Manifest.Data> emptied = choose(contents.files.all(), usedBytes, contents.files.ownBytes());
        long moved = 0;
        for (Manifest.Data file : emptied) {
            moved += usedBytes[file.number()];
        }
        // It is never worth a failed checkpoint.
        if (moved == 0 || moved > contents.medium.room(contents.directory) / 2) {
            return usedBytes;
        }
        Map<String, StoredRegion> regions = contents.regions();
        try (OpenFiles files = new OpenFiles(contents.directory, emptied)) {
            List<Part> parts = new ArrayList<>();
            regions.forEach((name, region) -> parts.add(RereadRegion.part(name, region, files)));
            contents.write(parts);
        }
        contents.flush();
        return contents.files.usedBytes(regions.values());
    }

    /**
     * A snapshot may hold as many unused bytes as it saved by sharing. The store then needs about as much room as if
     * every snapshot were written in full.
     */
    static Set<Manifest.Data> choose(List<Manifest.Data> files, long[] usedBytes, long writtenBytes) {
        List<Manifest.Data> inUse = new ArrayList<>();
        long used = 0;
        long unused = 0;
        for (Manifest.Data file : files) {
            if (usedBytes[file.number()] > 0) {
                inUse.add(file);
                used += Math.min(usedBytes[file.number()], file.room());
                unused += Math.max(0, file.room() - usedBytes[file.number()]);
            }
        }
        Set<Manifest.Data> chosen = new HashSet<>();
        long excess = unused - Math.max(0, used - writtenBytes);
        if (excess > 0) {
            inUse.sort((a, b) -> Double.compare(
                    (double) usedBytes[a.number()] / a.room(), (double) usedBytes[b.number()] / b.room()));
            for (int i = 0; i < inUse.size() && excess > 0; i++) {
                chosen.add(inUse.get(i));
                excess -= inUse.get(i).room() - usedBytes[inUse.get(i).number()];
            }
        }
        long allowed = FILES_ALLOWED + 2 * used / ChunkWriter.FULL_FILE;
        if (inUse.size() - chosen.size() > allowed) {
            inUse.sort((a, b) -> Long.compare(usedBytes[a.number()], usedBytes[b.number()]));
            for (int i = 0; inUse.size() - chosen.size() >= allowed; i++) {
                chosen.add(inUse.get(i));
            }
        }
        return chosen;
    }
}
