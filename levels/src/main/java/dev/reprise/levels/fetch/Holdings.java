package dev.reprise.levels.fetch;

import dev.reprise.levels.format.Catalogue;
import dev.reprise.levels.format.Code;
import dev.reprise.levels.format.Edition;
import dev.reprise.levels.format.Inventory;
import dev.reprise.levels.format.Names.CatalogueName;
import dev.reprise.levels.format.Names.PieceName;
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
    private final List<Source> sources = new ArrayList<>();
    private final AtomicLong localBytes = new AtomicLong();
    private long latestRun;

    private record Held<N>(Source source, N name) {}

    private record LocalPiece(Path file, long offset) {}

    /** In the order of trying them. */
    private enum Kind {
        LOCAL,
        PARTNER,
        STRIPES,
        GLOBAL,
        FAILING
    }

    private record Way(Kind kind, int load, Supplier<byte @Nullable []> read) {}

    Holdings(Survey survey, String folder) {
        this.survey = survey;
        this.folder = folder;
        survey.ask(shelf -> new Inventory(shelf.list(folder))).forEach((shelf, inventory) -> {
            Source source = new Source(shelf, folder, survey.say);
            sources.add(source);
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
        return catalogue(edition, any -> true);
    }

    /** Levels may hold different parts of a journal's edition. */
    @Nullable
    Catalogue catalogue(Edition edition, Predicate<Catalogue> isWanted) {
        for (Held<CatalogueName> held : catalogues.getOrDefault(edition, List.of())) {
            byte[] signed = held.source.get(held.name.toString());
            Catalogue catalogue = signed == null ? null : Catalogue.decode(signed, survey.secret, folder, edition);
            if (catalogue != null && isWanted.test(catalogue)) {
                return catalogue;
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
        List<Way> ways = new ArrayList<>();
        for (LocalPiece piece : local.getOrDefault(entry.id(), List.of())) {
            ways.add(new Way(Kind.LOCAL, 0, () -> readLocal(piece, entry)));
        }
        byCode(entry.id()).forEach((code, held) -> {
            if (code.equals(Code.NONE)) {
                held.forEach(copy -> ways.add(wayTo(copy, entry)));
            } else if (shardCount(held) >= code.data()) {
                ways.add(new Way(Kind.STRIPES, 0, () -> readShards(code, held, entry)));
            }
        });
        ways.sort(Comparator.comparing(Way::kind).thenComparing(Way::load));
        return ways.stream()
                .map(way -> way.read.get())
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    private Way wayTo(Held<PieceName> copy, Catalogue.Entry entry) {
        Source source = copy.source;
        Kind kind = source.hasFailed() ? Kind.FAILING : source.shelf.isNear() ? Kind.PARTNER : Kind.GLOBAL;
        return new Way(kind, source.load(), () -> source.get(copy.name, bytes -> isPiece(bytes, entry)));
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

    /** The data shards come first, as they need no decoding. */
    private byte @Nullable [] readShards(Code code, List<Held<PieceName>> held, Catalogue.Entry entry) {
        Map<Boolean, List<Held<PieceName>>> byFailure = held.stream()
                .sorted(Comparator.comparing(shard -> shard.name.shard()))
                .collect(Collectors.partitioningBy(shard -> shard.source.hasFailed()));
        Map<Integer, byte[]> shards = new HashMap<>();
        for (Held<PieceName> shard :
                Stream.of(false, true).map(byFailure::get).flatMap(List::stream).toList()) {
            if (shards.size() < code.data() && !shards.containsKey(shard.name.shard())) {
                byte[] bytes =
                        shard.source.get(shard.name, signed -> survey.secret.isSigned(shard.name.toString(), signed));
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

    /** For when this node has the pieces intact, and will send those that are gone. */
    void deleteSpoilt(Catalogue fetched) {
        Set<String> ids = fetched.entries().stream().map(Catalogue.Entry::id).collect(Collectors.toSet());
        sources.forEach(source -> source.deleteSpoilt(ids));
    }

    /** How much has come from where. */
    String account() {
        List<String> parts = new ArrayList<>();
        if (localBytes.get() > 0) {
            parts.add(Units.bytes(localBytes.get()) + " from this node");
        }
        sources.stream()
                .filter(source -> source.bytes() > 0)
                .forEach(source -> parts.add(Units.bytes(source.bytes()) + " from " + source.shelf.name()));
        return String.join(", ", parts);
    }
}
