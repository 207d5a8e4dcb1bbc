package dev.reprise.storage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** The data files of a snapshot being written, by the index that its chunks give. Thread-safe. */
final class DataFiles {
    private final Path directory;
    private final List<Manifest.Data> files = new ArrayList<>();
    private int inherited;
    private long nextNumber;

    DataFiles(Path directory) {
        this.directory = directory;
    }

    /** Links all of an earlier snapshot's files, under the same indexes, or none. It must come first. */
    synchronized void inherit(Path snapshot, List<Manifest.Data> theirs) throws IOException {
        try {
            for (Manifest.Data file : theirs) {
                Files.createLink(directory.resolve(file.name()), snapshot.resolve(file.name()));
                files.add(file);
                nextNumber = Math.max(nextNumber, file.number() + 1);
            }
        } catch (IOException e) {
            while (!files.isEmpty()) {
                Files.delete(directory.resolve(files.remove(files.size() - 1).name()));
            }
            throw e;
        }
        inherited = files.size();
    }

    /** Returns the index of a file for the caller to create. */
    synchronized int add() {
        files.add(new Manifest.Data(Manifest.Data.PREFIX + nextNumber++, 0));
        return files.size() - 1;
    }

    synchronized void setLength(int index, long bytes) {
        files.set(index, new Manifest.Data(files.get(index).name(), bytes));
    }

    synchronized Path path(int index) {
        return directory.resolve(files.get(index).name());
    }

    synchronized List<Manifest.Data> all() {
        return List.copyOf(files);
    }

    /** The files below this index are an earlier snapshot's too. */
    synchronized int inherited() {
        return inherited;
    }

    /** The size of the others. */
    synchronized long ownBytes() {
        long bytes = 0;
        for (Manifest.Data file : files.subList(inherited, files.size())) {
            bytes += file.bytes();
        }
        return bytes;
    }

    /** How many bytes of each file these regions use. */
    synchronized long[] usedBytes(Collection<StoredRegion> regions) {
        long[] used = new long[files.size()];
        for (StoredRegion region : regions) {
            for (int chunk = 0; chunk < region.chunkCount; chunk++) {
                Chunk entry = Chunk.read(region.entries, chunk);
                if (entry.encoding() != Chunk.CONSTANT) {
                    used[entry.file()] += entry.span();
                }
            }
        }
        return used;
    }

    /** Deletes the files that none of the regions uses, and gives their chunks the indexes in the list of the rest. */
    synchronized List<Manifest.Data> keepUsed(Collection<StoredRegion> regions, long[] usedBytes) throws IOException {
        List<Manifest.Data> kept = new ArrayList<>();
        int[] indexes = new int[files.size()];
        for (int file = 0; file < indexes.length; file++) {
            indexes[file] = kept.size();
            if (usedBytes[file] > 0) {
                kept.add(files.get(file));
            } else {
                Files.delete(path(file));
            }
        }
        for (StoredRegion region : kept.size() < files.size() ? regions : List.<StoredRegion>of()) {
            for (int chunk = 0; chunk < region.chunkCount; chunk++) {
                Chunk entry = Chunk.read(region.entries, chunk);
                if (entry.encoding() != Chunk.CONSTANT) {
                    entry.inFile(indexes[entry.file()]).write(region.entries, chunk);
                }
            }
        }
        return kept;
    }
}
