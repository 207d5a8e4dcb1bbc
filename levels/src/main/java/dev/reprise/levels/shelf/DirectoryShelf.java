package dev.reprise.levels.shelf;

import dev.reprise.seam.RepriseException;
import dev.reprise.storage.Directories;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;

/** A shelf in a file system: a global directory, or what a peer holds. */
public final class DirectoryShelf implements Shelf {
    /** Starts the name of an object that is being written, or that a crash has left. */
    public static final String TEMPORARY = "temporary-";

    private final Path root;
    private final boolean mustBePrivate;

    public interface Body {
        void writeTo(FileChannel file) throws IOException;
    }

    /** @param mustBePrivate there is no secret, so only the folders' owners vouch for what is in them */
    public DirectoryShelf(Path root, boolean mustBePrivate) {
        this.root = root;
        this.mustBePrivate = mustBePrivate;
    }

    @Override
    public String name() {
        return "the global store " + root;
    }

    @Override
    public boolean isNear() {
        return false;
    }

    @Override
    public int lanes() {
        return 8;
    }

    @Override
    public List<String> folders() throws IOException {
        return entries(root, FOLDER).stream().filter(this::isOurs).toList();
    }

    /** Other users may share the root. */
    private boolean isOurs(String folder) {
        try {
            return Files.isReadable(folder(folder));
        } catch (IOException e) {
            return false;
        }
    }

    @Override
    public List<String> list(String folder) throws IOException {
        return entries(folder(folder), NAME);
    }

    private static List<String> entries(Path directory, Pattern pattern) throws IOException {
        try {
            return Directories.list(directory).stream()
                    .filter(pattern.asMatchPredicate())
                    .toList();
        } catch (NoSuchFileException e) {
            return List.of();
        }
    }

    @Override
    public byte[] get(String folder, String name) throws IOException {
        Path path = path(folder, name);
        if (Files.size(path) > MOST_BYTES) {
            throw new IOException(path + " is larger than any object that Reprise writes");
        }
        return Files.readAllBytes(path);
    }

    @Override
    public void put(String folder, String name, byte[] bytes, int length, boolean isCommit) throws IOException {
        put(folder, name, length, file -> Directories.write(file, 0, bytes, length), isCommit);
    }

    public void put(String folder, String name, int length, Body body, boolean isCommit) throws IOException {
        Path target = path(folder, name);
        Path directory = folder(folder);
        Path temporary = directory.resolve(TEMPORARY
                + HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong()));
        try {
            Directories.makeDurably(directory);
            try (FileChannel file = Directories.create(temporary)) {
                body.writeTo(file);
                file.force(true);
            }
            if (isCommit) {
                Directories.sync(directory);
            }
            Files.move(temporary, target, StandardCopyOption.ATOMIC_MOVE);
            if (isCommit) {
                Directories.sync(directory);
            }
        } catch (IOException e) {
            // Java gives no error number. A quota does not show in the free space.
            boolean isFull = (Files.exists(root) && root.toFile().getUsableSpace() < length)
                    || String.valueOf(e.getMessage()).contains("quota exceeded");
            boolean unusedWasThere = temporary.toFile().delete();
            throw isFull ? new Full("its file system is full. Free some space there") : e;
        }
    }

    @Override
    public void delete(String folder, List<String> names) throws IOException {
        for (String name : names) {
            Files.deleteIfExists(path(folder, name));
        }
        if (!names.isEmpty() && Files.exists(folder(folder))) {
            Directories.sync(folder(folder));
        }
    }

    /** No name can lead anywhere else than into a folder of the root. */
    public Path path(String folder, String name) throws IOException {
        return folder(folder).resolve(checked(name, NAME));
    }

    private Path folder(String folder) throws IOException {
        Path directory = root.resolve(checked(folder, FOLDER));
        try {
            if (Files.isSymbolicLink(directory)) {
                throw new IOException(directory + " is a symbolic link. Put the folder itself there");
            } else if (mustBePrivate && Files.exists(directory)) {
                Directories.checkPrivate(directory);
            }
        } catch (RepriseException e) {
            throw new IOException(e.getMessage(), e);
        }
        return directory;
    }

    private static String checked(String name, Pattern pattern) throws IOException {
        if (!pattern.matcher(name).matches()) {
            throw new IOException("it refuses a name that does not match " + pattern);
        }
        return name;
    }
}
