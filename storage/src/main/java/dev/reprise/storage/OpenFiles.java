package dev.reprise.storage;

import java.io.IOException;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** A snapshot's data files, open for reading. */
final class OpenFiles implements AutoCloseable {
    private final Map<Integer, DataFile> files = new HashMap<>();

    /** Opens those whose indexes are wanted. */
    OpenFiles(Path snapshot, List<Manifest.Data> data, BitSet wanted) throws IOException {
        Medium medium = Medium.of(snapshot);
        try {
            for (int index = wanted.nextSetBit(0); index >= 0; index = wanted.nextSetBit(index + 1)) {
                DataFile opened = DataFile.open(snapshot.resolve(data.get(index).name()), medium == Medium.DISK);
                files.put(index, opened);
                if (medium == Medium.MEMORY) {
                    opened.map();
                }
            }
        } catch (IOException e) {
            close();
            throw e;
        }
    }

    static OpenFiles all(Path snapshot, List<Manifest.Data> data) throws IOException {
        BitSet all = new BitSet();
        all.set(0, data.size());
        return new OpenFiles(snapshot, data, all);
    }

    boolean isOpen(int index) {
        return files.containsKey(index);
    }

    DataFile get(int index) {
        return Objects.requireNonNull(files.get(index));
    }

    @Override
    public void close() {
        for (DataFile file : files.values()) {
            file.close();
        }
        files.clear();
    }
}
