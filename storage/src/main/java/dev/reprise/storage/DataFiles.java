package dev.reprise.storage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.TreeMap;

/** The data files of a snapshot being written, by number. Thread-safe. */
final class DataFiles {
    private final Path directory;
    private final TreeMap<Integer, Manifest.Data> files = new TreeMap<>();
    private final BitSet inherited = new BitSet();
    /** Numbers are used again, so that they stay small. */
    private int nextNumber;

    DataFiles(Path directory) {
        this.directory = directory;
    }

    /** Links all of an earlier snapshot's files, or none. It must come first. */
    synchronized void inherit(Path snapshot, List<Manifest.Data> theirs) throws IOException {
        try {
            for (Manifest.Data file : theirs) {
                Files.createLink(directory.resolve(file.name()), snapshot.resolve(file.name()));
                files.put(file.number(), file);
                inherited.set(file.number());
            }
        } catch (IOException e) {
            keepUsed(new long[inherited.length()]);
            inherited.clear();
            throw e;
        }
    }

    /** Returns the number of a file for the caller to create. */
    synchronized int add() {
        int number = inherited.nextClearBit(nextNumber);
        nextNumber = number + 1;
        files.put(number, new Manifest.Data(number, 0, 0));
        return number;
    }

    synchronized void setLength(int number, long bytes) {
        files.put(number, new Manifest.Data(number, bytes, get(number).holes()));
    }

    /** Frees the room of chunks that nothing uses, in one of its own files. Returns false if the file system cannot. */
    boolean discard(int number, List<Chunk> chunks) throws IOException {
        long freed = DataFile.discard(path(number), chunks);
        synchronized (this) {
            files.put(
                    number,
                    new Manifest.Data(number, get(number).bytes(), get(number).holes() + Math.max(0, freed)));
        }
        return freed >= 0;
    }

    private Manifest.Data get(int number) {
        return Objects.requireNonNull(files.get(number));
    }

    Path path(int number) {
        return directory.resolve(Manifest.Data.name(number));
    }

    synchronized List<Manifest.Data> all() {
        return List.copyOf(files.values());
    }

    synchronized boolean hasInherited() {
        return !inherited.isEmpty();
    }

    /** The room taken by those that are no earlier snapshot's. */
    synchronized long ownBytes() {
        long bytes = 0;
        for (Manifest.Data file : files.values()) {
            bytes += inherited.get(file.number()) ? 0 : file.room();
        }
        return bytes;
    }

    /** How many bytes of each file these regions use, by its number. */
    synchronized long[] usedBytes(Collection<StoredRegion> regions) {
        long[] used = new long[Math.max(1, Math.max(nextNumber, inherited.length()))];
        for (StoredRegion region : regions) {
            for (int chunk = 0; chunk < region.chunkCount; chunk++) {
                Chunk.addSpan(region.entries, chunk, used);
            }
        }
        return used;
    }

    /** Deletes the files of which nothing is used, and returns the rest. */
    synchronized List<Manifest.Data> keepUsed(long[] usedBytes) throws IOException {
        for (Manifest.Data file : all()) {
            if (usedBytes[file.number()] == 0) {
                Files.delete(path(file.number()));
                files.remove(file.number());
            }
        }
        return all();
    }
}
