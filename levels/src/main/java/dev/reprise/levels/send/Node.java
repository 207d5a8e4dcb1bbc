package dev.reprise.levels.send;

import dev.reprise.levels.format.Inventory;
import dev.reprise.levels.format.JobIndex;
import dev.reprise.levels.format.Names;
import dev.reprise.levels.format.Names.PieceName;
import dev.reprise.levels.shelf.Shelf;
import dev.reprise.storage.Crew;
import dev.reprise.storage.SnapshotName;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One shelf of a level, during one shipment. After a failure it is left out of the rest. */
final class Node {
    final Shelf shelf;
    final Route route;

    /** Which of each piece's shards is its own. */
    int shard;

    volatile Inventory inventory = new Inventory(List.of());
    volatile @Nullable IOException failure;

    /** A later run of the job writes here, and the two would prune each other's pieces. */
    static final class Superseded extends IOException {
        Superseded() {
            super("the job has been restored elsewhere since this run started, and the copies are that run's now");
        }
    }

    Node(Shelf shelf, Route route) {
        this.shelf = shelf;
        this.route = route;
    }

    boolean isWell() {
        return failure == null;
    }

    boolean isFull() {
        return failure instanceof Shelf.Full;
    }

    void attempt(Crew.Task step) {
        try {
            if (isWell()) {
                step.run();
            }
        } catch (IOException e) {
            failure = isWell() ? e : failure;
        }
    }

    void list() throws IOException {
        inventory = new Inventory(shelf.list(route.folder()));
        if (inventory.latestRun() > route.run()) {
            throw new Superseded();
        }
    }

    /** Tells earlier runs, which may be alive, to stop. */
    void claim() throws IOException {
        Names.RunName run = new Names.RunName(route.run());
        if (!inventory.runs.contains(run)) {
            shelf.put(route.folder(), run.toString(), new byte[0], 0, false);
            inventory.runs.add(run);
            for (String directory :
                    SnapshotName.isJob(route.folder()) ? route.label().directories() : List.<String>of()) {
                JobIndex.add(shelf, route.secret(), directory, route.folder(), route.run());
            }
        }
    }

    PieceName nameOf(String id) {
        return new PieceName(id, route.level().code(), shard);
    }

    boolean lacks(String id) {
        return isWell() && !inventory.pieces.contains(nameOf(id));
    }

    void put(String id, byte[] bytes, int length) throws IOException {
        shelf.put(route.folder(), nameOf(id).toString(), bytes, length, false);
        inventory.pieces.add(nameOf(id));
    }

    /** The shard that it holds most of; -1 if it holds none. */
    int usualShard() {
        int[] counts = new int[route.level().code().shards()];
        inventory.pieces.stream()
                .filter(name -> name.code().equals(route.level().code()))
                .forEach(name -> counts[name.shard()]++);
        return IntStream.range(0, counts.length)
                .filter(i -> counts[i] > 0)
                .boxed()
                .max(Comparator.comparing(i -> counts[i]))
                .orElse(-1);
    }
}
