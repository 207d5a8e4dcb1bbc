package dev.reprise.storage;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Some of a snapshot's data files, open for reading. */
final class OpenFiles implements AutoCloseable {
    private final Map<Integer, DataFile> files = new HashMap<>();

    OpenFiles(Path snapshot, Collection<Manifest.Data> data) throws IOException {
        Medium medium = Medium.of(snapshot);
        try {
            for (Manifest.Data file : data) {
                DataFile opened = DataFile.open(snapshot.resolve(file.name()), medium == Medium.DISK);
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
