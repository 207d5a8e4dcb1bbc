package dev.reprise.levels;

import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.reprise.levels.fetch.Search;
import dev.reprise.levels.fetch.Wanted;
import dev.reprise.levels.format.Code;
import dev.reprise.levels.format.Label;
import dev.reprise.levels.peer.Address;
import dev.reprise.levels.send.Dispatch;
import dev.reprise.levels.shelf.Shelf;
import dev.reprise.seam.BufferRegion;
import dev.reprise.storage.DamagedSnapshotException;
import dev.reprise.storage.Draft;
import dev.reprise.storage.Reader;
import dev.reprise.storage.Snapshot;
import dev.reprise.storage.Store;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A job's store, some peers and a global directory, driven as the agent and the courier drive them. */
final class Cluster implements AutoCloseable {
    static final int MIB = 1 << 20;
    static final Policy EACH = new Policy(1, Duration.ZERO, 2);

    final List<LocalPeer> peers = new ArrayList<>();
    final List<String> said = new CopyOnWriteArrayList<>();
    final Shelves shelves = new Shelves(LocalPeer.SECRET, Path.of("reprise.jar"));
    final Path directory;
    final Path global;
    final Store store;
    Dispatch dispatch;
    Path newest;

    private long run;
    private final Path scratch;
    private final List<Dispatch> runs = new ArrayList<>();

    Cluster(Path scratch) {
        this.scratch = scratch;
        directory = scratch.resolve("ckpt");
        global = scratch.resolve("global");
        store = Store.create(directory, 1);
    }

    static byte[] random(int size, long seed) {
        byte[] bytes = new byte[size];
        new SplittableRandom(seed).nextBytes(bytes);
        return bytes;
    }

    static void await(String what, Callable<Boolean> condition) throws Exception {
        for (long end = System.nanoTime() + TimeUnit.MINUTES.toNanos(1); !condition.call(); Thread.sleep(2)) {
            assertTrue(System.nanoTime() < end, "waited in vain for " + what);
        }
    }

    static List<Path> files(Path directory, String prefix) throws IOException {
        try (Stream<Path> all = Files.walk(directory)) {
            return all.filter(path -> path.getFileName().toString().startsWith(prefix))
                    .sorted(Comparator.reverseOrder())
                    .toList();
        }
    }

    static void erase(Path directory) throws IOException {
        for (Path path : files(directory, "")) {
            Files.delete(path);
        }
    }

    Shelf addPeer(long quota) {
        peers.add(new LocalPeer(scratch.resolve("peer" + peers.size()), quota));
        return shelves.partner(peers.get(peers.size() - 1).address());
    }

    Level partner(Policy policy) {
        return new Level(Code.NONE, List.of(addPeer(0)), policy);
    }

    Level stripes(int data, int parity, Policy policy) {
        return new Level(
                new Code(data, parity),
                IntStream.range(0, data + parity).mapToObj(i -> addPeer(0)).toList(),
                policy);
    }

    Level global(Policy policy) {
        return new Level(Code.NONE, List.of(shelves.global(global.toString())), policy);
    }

    /** Starts another run of the job. The one before carries on until it is closed. */
    void copyTo(Level... levels) {
        boolean hasGlobal = Stream.of(levels).anyMatch(level -> !level.isNear());
        Label label = new Label(List.of(directory.toString()), "node", "Main", "", hasGlobal ? global.toString() : "");
        run = Math.max(run + 1, System.currentTimeMillis());
        dispatch = new Dispatch(directory, store.job(), run, label, List.of(levels), LocalPeer.SECRET, said::add);
        runs.add(dispatch);
        dispatch.update(newest, null, false);
    }

    Draft draft(byte[] state) {
        Draft draft = store.begin();
        draft.write(List.of(new BufferRegion("state", ByteBuffer.wrap(state))));
        return draft;
    }

    void commit(Draft draft) {
        try (draft) {
            newest = draft.commit(Map.of()).path();
        }
        dispatch.update(newest, null, false);
        store.prune();
    }

    /** Returns when every level has it, or has failed to take it. */
    void checkpoint(byte[] state) throws Exception {
        commit(draft(state));
        await("the levels", dispatch::isSettled);
    }

    /** Returns the first line that has this in it. */
    String awaitSaid(String text) throws Exception {
        await(text + " among " + said, () -> said.stream().anyMatch(line -> line.contains(text)));
        return said.stream().filter(line -> line.contains(text)).findFirst().orElseThrow();
    }

    Search search(Path where, List<LocalPeer> asked) throws IOException {
        List<Address> addresses = asked.stream().map(LocalPeer::address).toList();
        return new Search(
                new Wanted(where, store.job(), 0, addresses, asked.isEmpty() ? global.toString() : null),
                shelves,
                said::add);
    }

    /** On a new node. */
    byte[] restore(List<LocalPeer> asked) throws IOException {
        Path where = Files.createTempDirectory(scratch, "new");
        try {
            return read(search(where, asked));
        } finally {
            erase(where);
        }
    }

    static byte[] read(Search search) throws IOException {
        while (true) {
            Path path = search.next();
            boolean isArriving = path.toString().endsWith(".partial");
            try (Reader reader = Snapshot.open(path).reader(isArriving ? search::await : null)) {
                byte[] state = new byte[(int) reader.size("state")];
                reader.read(List.of(new BufferRegion("state", ByteBuffer.wrap(state))));
                Snapshot.open(isArriving ? search.land() : path);
                return state;
            } catch (DamagedSnapshotException e) {
                // On to the next, as in a restore.
            }
        }
    }

    @Override
    public void close() throws Exception {
        for (Dispatch run : runs) {
            run.close();
        }
        for (LocalPeer peer : peers) {
            peer.close();
        }
        store.close();
    }
}
