package dev.reprise.levels.send;

import dev.reprise.levels.format.Catalogue;
import dev.reprise.levels.format.Edition;
import dev.reprise.levels.format.Inventory;
import dev.reprise.levels.format.Names.CatalogueName;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Deletes from a node what no kept edition needs: catalogues first, and then their pieces. */
final class Retention {
    private final Route route;

    /** The pieces of each edition that was kept last time. */
    private final Map<Edition, Set<String>> idsByEdition = new ConcurrentHashMap<>();

    Retention(Route route) {
        this.route = route;
    }

    /** Spares reading its catalogue back. */
    void committed(Parcel parcel) {
        idsByEdition.put(parcel.edition, parcel.ids());
    }

    /**
     * Keeps an edition if it is committed, some pieces in any case, and the newest other editions. A degraded stripe does not displace
     * the last whole one, which more losses would leave usable. Returns whether it deleted any piece.
     */
    boolean prune(Node node, Edition own, Set<String> pieces, int others) throws IOException {
        Inventory inventory = node.inventory;
        Set<Edition> kept = new HashSet<>();
        Set<String> needed = new HashSet<>(pieces);
        boolean hasWhole = inventory.catalogues.contains(new CatalogueName(own, false));
        List<CatalogueName> old = new ArrayList<>();
        for (CatalogueName name : inventory.catalogues) {
            boolean isOwn = name.edition().equals(own);
            boolean isWanted = isOwn || others > 0 || (!hasWhole && !name.isDegraded());
            Set<String> ids = isWanted && !kept.contains(name.edition()) ? idsOf(node, name) : null;
            if (ids == null) {
                old.add(name);
            } else {
                kept.add(name.edition());
                needed.addAll(ids);
                others -= isOwn ? 0 : 1;
                hasWhole |= !name.isDegraded();
            }
        }
        node.shelf.delete(
                route.folder(), old.stream().map(CatalogueName::toString).toList());
        inventory.catalogues.removeAll(old);

        List<String> unused = new ArrayList<>(inventory.leftovers);
        inventory.pieces.stream()
                .filter(name -> !needed.contains(name.id()))
                .forEach(name -> unused.add(name.toString()));
        boolean hasMadeRoom = !unused.isEmpty();
        inventory.runs.stream()
                .filter(run -> run.startedMillis() < route.run())
                .forEach(run -> unused.add(run.toString()));
        node.shelf.delete(route.folder(), unused);
        inventory.pieces.removeIf(name -> !needed.contains(name.id()));
        return hasMadeRoom;
    }

    /** The editions that these nodes hold. It forgets all others. */
    Set<Edition> held(List<Node> nodes) {
        Set<Edition> held = new HashSet<>();
        nodes.forEach(node -> node.inventory.catalogues.forEach(name -> held.add(name.edition())));
        idsByEdition.keySet().retainAll(held);
        return held;
    }

    /** Null if the catalogue is not authentic, and so of no use to a restore. */
    private @Nullable Set<String> idsOf(Node node, CatalogueName name) throws IOException {
        Set<String> ids = idsByEdition.get(name.edition());
        if (ids == null) {
            byte[] signed = node.shelf.get(route.folder(), name.toString());
            Catalogue catalogue = Catalogue.decode(signed, route.secret(), route.folder(), name.edition());
            if (catalogue != null) {
                ids = catalogue.entries().stream().map(Catalogue.Entry::id).collect(Collectors.toSet());
                idsByEdition.put(name.edition(), ids);
            }
        }
        return ids;
    }
}
