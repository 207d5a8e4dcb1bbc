package dev.reprise.levels.send;

import dev.reprise.levels.format.Code;
import dev.reprise.levels.format.Names.CatalogueName;
import dev.reprise.levels.format.Secret;
import dev.reprise.storage.Crew;
import dev.reprise.storage.Piece;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One try at bringing a level up to date: pieces first, then the catalogue that names them. */
final class Shipment implements AutoCloseable {
    final List<Node> nodes = new ArrayList<>();
    private final Route route;
    private final Code code;
    private final Crew crew = new Crew();
    private final Queue<byte[]> buffers = new ConcurrentLinkedQueue<>();
    private final AtomicLong sentBytes = new AtomicLong();

    interface Step {
        void run(Node node) throws IOException;
    }

    /** Asks each shelf what it has. */
    Shipment(Route route) throws IOException {
        this.route = route;
        code = route.level().code();
        route.level().shelves().forEach(shelf -> nodes.add(new Node(shelf, route)));
        onEach(Node::list);
        assignShards();
    }

    /** A node keeps the shard that it has, so that replacing or reordering partners moves no more than it must. */
    private void assignShards() {
        Set<Integer> free = IntStream.range(0, nodes.size()).boxed().collect(Collectors.toCollection(TreeSet::new));
        List<Node> left = new ArrayList<>(nodes);
        left.removeIf(node -> take(node, node.usualShard(), free));
        left.removeIf(node -> take(node, nodes.indexOf(node), free));
        left.forEach(node -> take(node, free.iterator().next(), free));
    }

    private static boolean take(Node node, Integer shard, Set<Integer> free) {
        node.shard = shard;
        return free.remove(shard);
    }

    long sentBytes() {
        return sentBytes.get();
    }

    /** Whether enough nodes are left for a restore. */
    boolean isViable() {
        return nodes.stream().filter(Node::isWell).count() >= code.data();
    }

    boolean isWhole() {
        return nodes.stream().allMatch(Node::isWell);
    }

    /** Sends what the nodes lack, while told to go on. What fails there is noted in the node; what fails here is thrown. */
    void send(Parcel parcel, BooleanSupplier goesOn) throws IOException {
        onEach(Node::claim);
        List<Crew.Task> tasks = new ArrayList<>();
        for (Parcel.Item item : parcel.items) {
            if (isWanted(item.fingerprint().id())) {
                tasks.add(() -> {
                    if (goesOn.getAsBoolean()) {
                        send(item);
                    }
                });
            }
        }
        crew.runAll(Crew.shared(tasks, nodes.get(0).shelf.lanes()));
    }

    private boolean isWanted(@Nullable String id) {
        return isViable() && (id == null || nodes.stream().anyMatch(node -> node.lacks(id)));
    }

    private void send(Parcel.Item item) throws IOException {
        if (!isWanted(item.fingerprint().id())) {
            return;
        }
        byte[] buffer = Objects.requireNonNullElseGet(buffers.poll(), () -> new byte[Piece.BYTES]);
        String id = item.fingerprint().read(item.piece(), buffer, route.secret());
        if (code.equals(Code.NONE)) {
            put(nodes.get(0), id, buffer, item.piece().length);
        } else if (isWanted(id)) {
            byte[][] shards = code.encode(buffer, item.piece().length, Secret.TAG_BYTES);
            for (Node node : nodes) {
                if (node.lacks(id)) {
                    route.secret().sign(node.nameOf(id).toString(), shards[node.shard]);
                    put(node, id, shards[node.shard], shards[node.shard].length);
                }
            }
        }
        buffers.add(buffer);
    }

    private void put(Node node, String id, byte[] bytes, int length) {
        if (node.lacks(id)) {
            node.attempt(() -> {
                node.put(id, bytes, length);
                sentBytes.addAndGet(length);
            });
        }
    }

    /**
     * Makes the parcel, which has been sent, a snapshot on the level. Returns whether enough nodes have it.
     *
     * @param isRepeat this sender has committed it before, so a catalogue that is there need not be written again
     */
    boolean commit(Parcel parcel, boolean isRepeat) throws IOException {
        Set<String> ids = parcel.ids();
        if (sentBytes() > 0 && isViable()) {
            // A peer that keeps them in memory may have been started again meanwhile.
            onEach(node -> {
                node.list();
                if (ids.stream().anyMatch(node::lacks)) {
                    throw new IOException("it has lost pieces that were just sent to it");
                }
            });
        }
        if (!isViable()) {
            return false;
        }
        CatalogueName name = new CatalogueName(parcel.edition, !isWhole());
        byte[] catalogue = parcel.catalogue(route.label()).encode(route.secret(), route.folder(), parcel.edition);
        onEach(node -> {
            if (!isRepeat || !node.inventory.catalogues.contains(name)) {
                node.shelf.put(route.folder(), name.toString(), catalogue, catalogue.length, true);
                node.inventory.add(name);
            }
        });
        return isViable();
    }

    /** Side by side, on those that are well. */
    void onEach(Step step) throws IOException {
        crew.runAll(nodes.stream()
                .<Crew.Task>map(node -> () -> node.attempt(() -> step.run(node)))
                .toList());
    }

    @Override
    public void close() {
        crew.close();
    }
}
