package dev.reprise.levels.send;

import dev.reprise.levels.Level;
import dev.reprise.levels.format.Edition;
import dev.reprise.levels.shelf.Shelf;
import dev.reprise.seam.Units;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Tells the user how copies to one level went, and says nothing twice. */
final class Reports {
    private final Level level;
    private final boolean isJournal;
    private final Consumer<String> say;
    private Set<String> lastTroubles = Set.of();

    Reports(Level level, boolean isJournal, Consumer<String> say) {
        this.level = level;
        this.isJournal = isJournal;
        this.say = say;
    }

    void copied(Edition edition, Shipment shipment, long nanos) {
        if (!isJournal) {
            long well = shipment.nodes.stream().filter(Node::isWell).count();
            say.accept("snapshot " + edition.number() + " is on " + (shipment.isWhole() ? "" : well + " nodes of ")
                    + level.name() + ": sent " + Units.bytes(shipment.sentBytes()) + " in " + Units.millis(nanos));
        }
    }

    /** @param edition null if there is none yet */
    void troubles(@Nullable Edition edition, List<Node> nodes, @Nullable String own) {
        String subject = isJournal
                ? "the undo journal is not on "
                : edition == null ? "snapshots cannot go to " : "snapshot " + edition.number() + " is not on ";
        Set<String> troubles = new LinkedHashSet<>();
        for (Node node : nodes) {
            IOException failure = node.failure;
            if (failure != null) {
                troubles.add(subject + node.shelf.name() + ": " + Shelf.why(failure) + ".");
            }
        }
        if (own != null) {
            troubles.add(subject + level.name() + ": " + own);
        }
        troubles.stream().filter(trouble -> !lastTroubles.contains(trouble)).forEach(say);
        lastTroubles = troubles;
    }
}
