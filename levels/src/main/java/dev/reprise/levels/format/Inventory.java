package dev.reprise.levels.format;

import dev.reprise.levels.format.Names.CatalogueName;
import dev.reprise.levels.format.Names.PieceName;
import dev.reprise.levels.format.Names.RunName;
import dev.reprise.levels.shelf.DirectoryShelf;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** What one folder of a shelf held when it was listed. Objects of other kinds are left out, and so left alone. */
public final class Inventory {
    private static final Comparator<CatalogueName> NEWEST_FIRST =
            Comparator.comparing(CatalogueName::edition).reversed().thenComparing(CatalogueName::isDegraded);

    /** Senders add to it. */
    public final Set<PieceName> pieces = ConcurrentHashMap.newKeySet();

    /** Newest first. */
    public final List<CatalogueName> catalogues = new ArrayList<>();

    public final List<RunName> runs = new ArrayList<>();
    public final List<String> leftovers = new ArrayList<>();

    public Inventory(List<String> names) {
        for (String name : names) {
            addIfAny(pieces, Names.piece(name));
            addIfAny(catalogues, Names.catalogue(name));
            addIfAny(runs, Names.run(name));
            if (name.startsWith(DirectoryShelf.TEMPORARY)) {
                leftovers.add(name);
            }
        }
        catalogues.sort(NEWEST_FIRST);
    }

    public void add(CatalogueName name) {
        catalogues.remove(name);
        catalogues.add(name);
        catalogues.sort(NEWEST_FIRST);
    }

    /** When the last run that wrote here started; 0 if there is none. */
    public long latestRun() {
        return runs.stream().mapToLong(RunName::startedMillis).max().orElse(0);
    }

    private static <T> void addIfAny(Collection<T> all, @Nullable T one) {
        if (one != null) {
            all.add(one);
        }
    }
}
