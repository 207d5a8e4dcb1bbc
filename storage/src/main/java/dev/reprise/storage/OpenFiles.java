package dev.reprise.storage;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Some of a snapshot's data files, open for reading. */
final class OpenFiles implements AutoCloseable {
    private final Map<Integer, DataFile> files = new HashMap<>();

    private final @Nullable Supply supply;

    OpenFiles(Path snapshot, Collection<Manifest.Data> data) throws IOException {
        this(snapshot, data, null);
    }

    OpenFiles(Path snapshot, Collection<Manifest.Data> data, @Nullable Supply supply) throws IOException {
        this.supply = supply;
        Medium medium = Medium.of(snapshot);
        try {
            for (Manifest.Data file : data) {
                // What has just arrived is in the page cache.
                DataFile opened = DataFile.open(snapshot.resolve(file.name()), medium == Medium.DISK && supply == null);
                files.put(file.number(), opened);
                if (medium == Medium.MEMORY) {
                    opened.map();
                }
            }
        } catch (IOException e) {
            close();
            throw e;
        }
    }

    Collection<DataFile> all() {
        return List.copyOf(files.values());
    }

    boolean areArriving() {
        return supply != null;
    }

    /** Comes before any read of that part of the file. */
    void await(int number, long from, long to) {
        if (supply != null) {
            supply.await(Manifest.Data.name(number), from, to);
        }
    }

    boolean isOpen(int number) {
        return files.containsKey(number);
    }

    DataFile get(int number) {
        return Objects.requireNonNull(files.get(number));
    }

    @Override
    public void close() {
        for (DataFile file : files.values()) {
            file.close();
        }
        files.clear();
    }
}
