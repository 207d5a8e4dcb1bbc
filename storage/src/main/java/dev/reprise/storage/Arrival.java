package dev.reprise.storage;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/**
 * A directory of a store whose files come from elsewhere, in any order. Until it has landed it is partial, so a crash
 * leaves nothing that looks whole. The caller sees to it that no job uses the store.
 */
public final class Arrival implements AutoCloseable {
    private final Path target;
    private final Path directory;
    private final Map<String, FileChannel> files = new HashMap<>();

    /** Makes the files, at their lengths and full of holes. */
    public Arrival(Path target, Map<String, Long> lengths) throws IOException {
        this.target = target;
        directory = target.resolveSibling(target.getFileName() + SnapshotName.PARTIAL);
        erase(directory);
        Directories.makeDurably(directory);
        try {
            for (Map.Entry<String, Long> file : lengths.entrySet()) {
                create(file.getKey(), file.getValue());
            }
        } catch (IOException e) {
            close();
            throw e;
        }
    }

    private void create(String name, long length) throws IOException {
        if (!name.matches("\\w[\\w.-]*")) {
            throw new IOException("\"" + name + "\" is not a name of a store's file");
        }
        FileChannel file = Directories.create(directory.resolve(name));
        files.put(name, file);
        if (length > 0) {
            file.write(ByteBuffer.allocate(1), length - 1);
        }
    }

    /** Where it is until it has landed. */
    public Path directory() {
        return directory;
    }

    public void write(String file, long offset, byte[] bytes) throws IOException {
        Directories.write(Objects.requireNonNull(files.get(file)), offset, bytes, bytes.length);
    }

    /** For a file that is complete, so that landing takes less time. */
    public void sync(String file) throws IOException {
        Objects.requireNonNull(files.get(file)).force(true);
    }

    /** Makes it durable, and gives it its name. What had that name is deleted. */
    public Path land() throws IOException {
        for (String file : files.keySet()) {
            sync(file);
        }
        Directories.sync(directory);
        erase(target);
        Files.move(directory, target, StandardCopyOption.ATOMIC_MOVE);
        Directories.sync(target.resolveSibling("."));
        return target;
    }

    /** Discards it, unless it has landed. */
    @Override
    public void close() throws IOException {
        for (FileChannel file : files.values()) {
            file.close();
        }
        erase(directory);
    }

    /** A file that does not belong there is damage, but not ours to delete. */
    private static void erase(Path directory) throws IOException {
        if (Files.exists(directory, NOFOLLOW_LINKS)) {
            Directories.erase(directory);
            Directories.setAside(directory);
        }
    }
}
