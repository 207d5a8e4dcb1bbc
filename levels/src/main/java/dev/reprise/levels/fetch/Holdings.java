package dev.reprise.levels.fetch;

import dev.reprise.levels.format.Catalogue;
import dev.reprise.levels.format.Code;
import dev.reprise.levels.format.Edition;
import dev.reprise.levels.format.Inventory;
import dev.reprise.levels.format.Names.CatalogueName;
import dev.reprise.levels.format.Names.PieceName;
import dev.reprise.levels.shelf.Shelf;
import dev.reprise.seam.Units;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What all levels hold of one folder between them. It hands out nothing that it has not authenticated. Thread-safe. */
final class Holdings {
    private final Survey survey;
    private final String folder;
    private final NavigableMap<Edition, List<Held<CatalogueName>>> catalogues =
            new TreeMap<>(Comparator.reverseOrder());
    private final Map<String, List<Held<PieceName>>> pieces = new HashMap<>();
    private final Map<String, List<LocalPiece>> local = new ConcurrentHashMap<>();
    private final Map<Shelf, Source> sources = new HashMap<>();
    private final Set<Held<PieceName>> spoilt = ConcurrentHashMap.newKeySet();
    private final AtomicLong localBytes = new AtomicLong();
    private long latestRun;

    private record Held<N>(Source source, N name) {}

    private record LocalPiece(Path file, long offset) {}

    /** A shelf, and how it is doing. */
    private static final class Source {
        final Shelf shelf;
        final AtomicInteger busy = new AtomicInteger();
        final AtomicLong bytes = new AtomicLong();
        final AtomicBoolean hasFailed = new AtomicBoolean();
        final AtomicBoolean hasSpoilt = new AtomicBoolean();

        Source(Shelf shelf) {
            this.shelf = shelf;
        }
    }

    Holdings(Survey survey, String folder) {
        this.survey = survey;
        this.folder = folder;
        survey.ask(shelf -> new Inventory(shelf.list(folder))).forEach((shelf, inventory) -> {
            Source source = sources.computeIfAbsent(shelf, Source::new);
            for (CatalogueName name : inventory.catalogues) {
                catalogues
                        .computeIfAbsent(name.edition(), key -> new ArrayList<>())
                        .add(new Held<>(source, name));
            }
            for (PieceName name : inventory.pieces) {
                pieces.computeIfAbsent(name.id(), key -> new ArrayList<>()).add(new Held<>(source, name));
            }
            latestRun = Math.max(latestRun, inventory.latestRun());
        });
    }

    /** Newest first. Only its catalogue shows that an edition is real. */
    Set<Edition> editions() {
        return catalogues.keySet();
    }

    long latestRun() {
        return latestRun;
    }

    /** Null if no shelf has an authentic one. */
    @Nullable
    Catalogue catalogue(Edition edition) {
        for (Held<CatalogueName> held : catalogues.getOrDefault(edition, List.of())) {
            try {
                byte[] signed = held.source.shelf.get(folder, held.name.toString());
                Catalogue catalogue = Catalogue.decode(signed, survey.secret, folder, edition);
                if (catalogue != null) {
                    return catalogue;
                }
            } catch (IOException e) {
                fail(held.source, e);
            }
        }
        return null;
    }

    /** A directory on this node that should have the catalogue's files, and may have some of them still. */
    void addLocal(Catalogue catalogue, Path directory) {
        for (Catalogue.Entry entry : catalogue.entries()) {
            Path file = directory.resolve(entry.file());
            if (file.toFile().length() >= entry.offset() + entry.length()) {
                local.computeIfAbsent(entry.id(), key -> new CopyOnWriteArrayList<>())
                        .add(new LocalPiece(file, entry.offset()));
            }
        }
    }

    /** What the listings show to be missing, for the user; null if nothing is. */
    @Nullable
    String lack(Catalogue catalogue) {
        List<Catalogue.Entry> lacking = catalogue.entries().stream()
                .filter(entry -> !local.containsKey(entry.id())
                        && byCode(entry.id()).entrySet().stream()
                                .noneMatch(held -> shardCount(held.getValue())
                                        >= held.getKey().data()))
                .toList();
        if (lacking.isEmpty()) {
            return null;
        }
        String shards = byCode(lacking.get(0).id()).entrySet().stream()
                .map(held -> ", and the stripes have only " + shardCount(held.getValue()) + " of the "
                        + held.getKey().data() + " shards that it takes")
                .findFirst()
                .orElse("");
        return lacking.size() + " of its " + catalogue.entries().size()
                + " pieces are missing. No level has a copy of the first, in "
                + lacking.get(0).file() + shards;
    }

    private Map<Code, List<Held<PieceName>>> byCode(String id) {
        return pieces.getOrDefault(id, List.of()).stream().collect(Collectors.groupingBy(held -> held.name.code()));
    }

    private static long shardCount(List<Held<PieceName>> held) {
        return held.stream().mapToInt(one -> one.name.shard()).distinct().count();
    }

    /** From the quickest level that has it intact: this node, a partner, the stripes, the global store. Else null. */
    byte @Nullable [] read(Catalogue.Entry entry) {
        Map<Code, List<Held<PieceName>>> held = new HashMap<>(byCode(entry.id()));
        List<Held<PieceName>> copies = Objects.requireNonNullElse(held.remove(Code.NONE), List.of());
        List<Supplier<byte @Nullable []>> ways = new ArrayList<>();
        local.getOrDefault(entry.id(), List.of()).forEach(piece -> ways.add(() -> readLocal(piece, entry)));
        Map<Held<PieceName>, Integer> loads = new HashMap<>();
        copies.forEach(copy -> loads.put(copy, copy.source.busy.get()));
        List<Held<PieceName>> later = new ArrayList<>(copies);
        later.sort(Comparator.comparing(loads::get));
        later.removeIf(copy ->
                copy.source.shelf.isNear() && !copy.source.hasFailed.get() && ways.add(() -> readCopy(copy, entry)));
        held.forEach((code, shards) -> ways.add(() -> readShards(code, shards, entry)));
        later.sort(Comparator.comparing(copy -> copy.source.shelf.isNear()));
        later.forEach(copy -> ways.add(() -> readCopy(copy, entry)));
        return ways.stream()
                .map(Supplier::get)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    private byte @Nullable [] readLocal(LocalPiece piece, Catalogue.Entry entry) {
        byte[] bytes = new byte[entry.length()];
        try (RandomAccessFile file = new RandomAccessFile(piece.file.toFile(), "r")) {
            file.seek(piece.offset);
            file.readFully(bytes);
        } catch (IOException damaged) {
            return null;
        }
        boolean isIntact = isPiece(bytes, entry);
        localBytes.addAndGet(isIntact ? bytes.length : 0);
        return isIntact ? bytes : null;
    }

    private byte @Nullable [] readCopy(Held<PieceName> copy, Catalogue.Entry entry) {
        return get(copy, bytes -> isPiece(bytes, entry));
    }

    private byte @Nullable [] readShards(Code code, List<Held<PieceName>> held, Catalogue.Entry entry) {
        Map<Boolean, List<Held<PieceName>>> byFailure = held.stream()
                .sorted(Comparator.comparing(shard -> shard.name.shard()))
                .collect(Collectors.partitioningBy(shard -> shard.source.hasFailed.get()));
        Map<Integer, byte[]> shards = new HashMap<>();
        for (Held<PieceName> shard :
                Stream.of(false, true).map(byFailure::get).flatMap(List::stream).toList()) {
            if (shards.size() < code.data()
                    && shardCount(held) >= code.data()
                    && !shards.containsKey(shard.name.shard())) {
                byte[] bytes = get(shard, signed -> survey.secret.isSigned(shard.name.toString(), signed));
                if (bytes != null) {
                    shards.put(shard.name.shard(), bytes);
                }
            }
        }
        // A shard's tag binds it to the piece's id, so the piece needs no check of its own.
        return shards.size() == code.data() ? code.decode(shards, entry.length()) : null;
    }

    private boolean isPiece(byte[] bytes, Catalogue.Entry entry) {
        return survey.secret.id(bytes, bytes.length).equals(entry.id());
    }

    private byte @Nullable [] get(Held<PieceName> held, Predicate<byte[]> isAuthentic) {
        Source source = held.source;
        source.busy.incrementAndGet();
        try {
            byte[] bytes = source.shelf.get(folder, held.name.toString());
            if (isAuthentic.test(bytes)) {
                source.bytes.addAndGet(bytes.length);
                return bytes;
            }
            spoilt.add(held);
            if (!source.hasSpoilt.getAndSet(true)) {
                survey.say.accept("refusing " + folder + "/" + held.name + " from " + source.shelf.name()
                        + ": it is damaged or forged.");
            }
        } catch (IOException e) {
            fail(source, e);
        } finally {
            source.busy.decrementAndGet();
        }
        return null;
    }

    private void fail(Source source, IOException failure) {
        if (!source.hasFailed.getAndSet(true)) {
            survey.say.accept("cannot read from " + source.shelf.name() + ": " + Shelf.why(failure) + ".");
        }
    }

    /** For when this node has the pieces intact, and will send those that are gone. */
    void deleteSpoilt(Catalogue fetched) {
        Set<String> ids = fetched.entries().stream().map(Catalogue.Entry::id).collect(Collectors.toSet());
        spoilt.stream()
                .filter(held -> ids.contains(held.name.id()))
                .collect(Collectors.groupingBy(
                        held -> held.source, Collectors.mapping(held -> held.name.toString(), Collectors.toList())))
                .forEach((source, names) -> {
                    try {
                        source.shelf.delete(folder, names);
                    } catch (IOException e) {
                        fail(source, e);
                    }
                });
    }

    /** How much has come from where. */
    String account() {
        List<String> parts = new ArrayList<>();
        if (localBytes.get() > 0) {
            parts.add(Units.bytes(localBytes.get()) + " from this node");
        }
        sources.values().stream()
                .filter(source -> source.bytes.get() > 0)
                .sorted(Comparator.comparing(source -> source.shelf.name()))
                .forEach(source -> parts.add(Units.bytes(source.bytes.get()) + " from " + source.shelf.name()));
        return String.join(", ", parts);
    }
}
