package dev.reprise.levels.send;

import dev.reprise.levels.format.Catalogue;
import dev.reprise.levels.format.Edition;
import dev.reprise.levels.format.Label;
import dev.reprise.storage.HeldFiles;
import dev.reprise.storage.Piece;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** Files to copy, held open, with what is known of their pieces. */
final class Parcel implements AutoCloseable {
    final Path directory;
    final Edition edition;
    final List<Item> items = new ArrayList<>();
    private final HeldFiles files;
    private volatile boolean isClosed;

    record Item(Piece piece, Fingerprint fingerprint) {}

    /** @param known by the pieces' identities; it gains those that are new */
    Parcel(Path directory, Edition edition, HeldFiles files, Map<Object, Fingerprint> known) {
        this.directory = directory;
        this.edition = edition;
        this.files = files;
        for (Piece piece : files.pieces()) {
            List<Object> identities = piece.identities();
            Fingerprint fingerprint = identities.stream()
                    .map(known::get)
                    .filter(Objects::nonNull)
                    .findFirst()
                    .orElseGet(Fingerprint::new);
            identities.forEach(identity -> known.put(identity, fingerprint));
            items.add(new Item(piece, fingerprint));
        }
    }

    /** The ids of the pieces that have been read. */
    Set<String> ids() {
        return items.stream()
                .map(item -> item.fingerprint.id())
                .filter(Objects::nonNull)
                .collect(Collectors.toSet());
    }

    Set<Object> identities() {
        return items.stream().flatMap(item -> item.piece.identities().stream()).collect(Collectors.toSet());
    }

    Map<String, Long> lengths() {
        return files.lengths();
    }

    /** All pieces must have been read. */
    Catalogue catalogue(Label label) {
        List<Catalogue.Entry> entries = new ArrayList<>();
        for (Item item : items) {
            entries.add(new Catalogue.Entry(
                    item.piece.file,
                    item.piece.offset,
                    item.piece.length,
                    Objects.requireNonNull(item.fingerprint.id())));
        }
        return new Catalogue(label, lengths(), entries);
    }

    long bytes() {
        return items.stream().mapToLong(item -> item.piece.length).sum();
    }

    boolean isClosed() {
        return isClosed;
    }

    /** Reads in progress fail. */
    @Override
    public void close() {
        isClosed = true;
        files.close();
    }
}
