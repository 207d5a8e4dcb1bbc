package dev.reprise.storage;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.reprise.seam.UndoName;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The files of one directory in a store, cut into pieces. They are open, so they stay readable if it is pruned. */
public final class HeldFiles implements AutoCloseable {
    private final List<HeldFile> files = new ArrayList<>();
    private final Map<String, Long> lengths = new LinkedHashMap<>();
    private final List<Piece> pieces = new ArrayList<>();

    private interface Filling {
        void fill(HeldFiles held) throws IOException;
    }

    private interface Identities {
        List<Object> of(BasicFileAttributes file);
    }

    private HeldFiles() {}

    /** The pieces come in the order in which a restore needs them. Those that it has no use for are left out. */
    public static HeldFiles ofSnapshot(Snapshot snapshot) throws IOException {
        return hold(held -> held.addSnapshot(snapshot));
    }

    /** The whole pieces that a draft has written so far. */
    public static HeldFiles ofDraft(Path directory) throws IOException {
        return hold(held -> {
            for (String name : Directories.list(directory)) {
                Path path = directory.resolve(name);
                if (Snapshot.isData(name)
                        && Files.getAttribute(path, "unix:nlink").equals(1)) {
                    held.addAll(held.open(path, file -> List.of(path)));
                }
            }
            held.pieces.removeIf(piece -> piece.length < Piece.BYTES);
        });
    }

    /** A job's undo journal, whose files only grow, as if it had been pruned up to a snapshot's number. */
    public static HeldFiles ofJournal(Path directory, long oldestNumber) throws IOException {
        return hold(held -> {
            UndoName gap = null;
            for (UndoName name : UndoName.list(directory)) {
                if (name.isLost() || name.number() < oldestNumber) {
                    gap = new UndoName(name.number(), true);
                } else {
                    held.addAll(held.open(name.in(directory), file -> List.of(name)));
                }
            }
            if (gap != null) {
                held.lengths.put(gap.toString(), 0L);
            }
        });
    }

    private static HeldFiles hold(Filling filling) throws IOException {
        HeldFiles held = new HeldFiles();
        try {
            filling.fill(held);
            return held;
        } catch (IOException | RuntimeException e) {
            held.close();
            throw e;
        }
    }

    private void addSnapshot(Snapshot snapshot) throws IOException {
        Path directory = snapshot.path();
        Path draft = directory.resolveSibling(directory.getFileName() + SnapshotName.PARTIAL);
        Map<Integer, HeldFile> data = new HashMap<>();
        for (Manifest.Data file : snapshot.manifest().data()) {
            // Nothing but a hole changes what a draft has written.
            List<Object> asDraft = file.holes() == 0 ? List.of(draft.resolve(file.name())) : List.of();
            data.put(file.number(), openCommitted(directory.resolve(file.name()), asDraft));
        }
        addAll(openCommitted(directory.resolve(Manifest.FILE), List.of()));
        addAll(openCommitted(directory.resolve(ChunkTable.FILE), List.of()));
        if (snapshot.manifest().digests() != null) {
            addAll(openCommitted(directory.resolve(DigestTable.FILE), List.of()));
        }
        Map<Long, Piece> used = new LinkedHashMap<>();
        for (StoredRegion region : snapshot.regionsOnHeap().values()) {
            for (int i = 0; i < region.chunkCount; i++) {
                Chunk chunk = Chunk.read(region.entries, i);
                if (chunk.span() > 0) {
                    use(chunk, Objects.requireNonNull(data.get(chunk.file())), used);
                }
            }
        }
        pieces.addAll(used.values());
    }

    private static void use(Chunk chunk, HeldFile file, Map<Long, Piece> used) {
        long first = chunk.offset() / Piece.BYTES;
        long last = (chunk.offset() + chunk.span() - 1) / Piece.BYTES;
        for (long index = first; index <= last; index++) {
            long offset = index * Piece.BYTES;
            Piece piece = used.computeIfAbsent((long) chunk.file() << 24 | index, key -> new Piece(file, offset));
            if (first == last) {
                piece.chunks.add(chunk);
            }
        }
    }

    /** Later snapshots have links to it, which its inode gives away. */
    private HeldFile openCommitted(Path path, List<Object> more) throws IOException {
        return open(path, file -> {
            List<Object> identities = new ArrayList<>(more);
            identities.add(
                    List.of(String.valueOf(path.getFileName()), file.fileKey(), file.lastModifiedTime(), file.size()));
            return identities;
        });
    }

    private HeldFile open(Path path, Identities identities) throws IOException {
        BasicFileAttributes attributes = Files.readAttributes(path, BasicFileAttributes.class, NOFOLLOW_LINKS);
        HeldFile file = new HeldFile(path, FileChannel.open(path), attributes.size(), identities.of(attributes));
        files.add(file);
        lengths.put(file.name(), file.bytes());
        return file;
    }

    private void addAll(HeldFile file) {
        for (long offset = 0; offset < file.bytes(); offset += Piece.BYTES) {
            pieces.add(new Piece(file, offset));
        }
    }

    public List<Piece> pieces() {
        return Collections.unmodifiableList(pieces);
    }

    /** By name. */
    public Map<String, Long> lengths() {
        return Collections.unmodifiableMap(lengths);
    }

    @Override
    public void close() {
        for (HeldFile file : files) {
            try {
                file.channel().close();
            } catch (IOException onlyRead) {
                // Nothing is lost.
            }
        }
    }
}
