package dev.reprise.storage;

import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/**
 * Moves the chunks that a snapshot still uses out of its emptiest files, so that those go with the snapshots before it.
 * That bounds both the room that a store takes and the number of files that a restore opens.
 */
final class Compaction {
    private static final int FILES_ALLOWED = 512;

    private Compaction() {}

    /** Returns how many bytes of each data file are in use afterwards. The contents must have been flushed. */
    static long[] run(Contents contents, long[] usedBytes) throws IOException {
        List<Manifest.Data> data = contents.files.all();
        BitSet emptied = choose(data, usedBytes, contents.files.ownBytes());
        if (emptied.isEmpty()) {
            return usedBytes;
        }
        Map<String, StoredRegion> regions = contents.regions();
        try (OpenFiles files = new OpenFiles(contents.directory, data, emptied)) {
            List<Part> parts = new ArrayList<>();
            regions.forEach((name, region) -> parts.add(RereadRegion.part(name, region, files)));
            contents.write(parts);
        }
        contents.flush();
        return contents.files.usedBytes(regions.values());
    }

    /**
     * A snapshot may hold as many unused bytes as it saved by sharing. The store then needs no more room than if every
     * snapshot were written in full.
     */
    static BitSet choose(List<Manifest.Data> files, long[] usedBytes, long writtenBytes) {
        List<Integer> inUse = new ArrayList<>();
        long used = 0;
        long unused = 0;
        for (int file = 0; file < usedBytes.length; file++) {
            if (usedBytes[file] > 0) {
                inUse.add(file);
                used += Math.min(usedBytes[file], files.get(file).bytes());
                unused += Math.max(0, files.get(file).bytes() - usedBytes[file]);
            }
        }
        BitSet chosen = new BitSet();
        long excess = unused - Math.max(0, used - writtenBytes);
        if (excess > 0) {
            inUse.sort(Comparator.comparingDouble(
                    file -> (double) usedBytes[file] / files.get(file).bytes()));
            for (int i = 0; i < inUse.size() && excess > 0; i++) {
                int file = inUse.get(i);
                chosen.set(file);
                excess -= files.get(file).bytes() - usedBytes[file];
            }
        }
        long allowed = FILES_ALLOWED + 2 * used / ChunkWriter.FULL_FILE;
        if (inUse.size() - chosen.cardinality() > allowed) {
            inUse.sort(Comparator.comparingLong(file -> usedBytes[file]));
            for (int i = 0; inUse.size() - chosen.cardinality() >= allowed; i++) {
                chosen.set(inUse.get(i));
            }
        }
        return chosen;
    }
}
