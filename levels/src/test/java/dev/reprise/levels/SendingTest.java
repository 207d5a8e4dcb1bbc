package dev.reprise.levels;

import static dev.reprise.levels.Cluster.EACH;
import static dev.reprise.levels.Cluster.MIB;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.reprise.levels.format.Code;
import dev.reprise.levels.send.Dispatch;
import dev.reprise.levels.shelf.Shelf;
import dev.reprise.seam.RepriseException;
import dev.reprise.storage.Draft;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class SendingTest extends ClusterTest {
    private static final Policy KEEP_ONE = new Policy(1, Duration.ZERO, 1);

    @Test
    void onlyWhatThePartnerLacksIsSentAlsoByALaterRun() throws Exception {
        Watched partner = new Watched(cluster.addPeer(0));
        cluster.copyTo(partner.level(EACH));
        byte[] state = Cluster.random(40 * MIB, 1);
        cluster.checkpoint(state);
        assertTrue(partner.bytesPut.getAndSet(0) < 41 * MIB);

        state[7 * MIB]++;
        cluster.checkpoint(state);
        assertTrue(partner.bytesPut.getAndSet(0) < 600_000, "a chunk, and the tables with their key");

        cluster.copyTo(partner.level(EACH));
        Cluster.await("the copy", cluster.dispatch::isSettled);
        assertTrue(partner.bytesPut.get() < 10_000, "the catalogue alone");
        assertArrayEquals(state, cluster.restore(cluster.peers));
    }

    @Test
    void copyingStartsBeforeTheCommitAndCountsOnlyAfterIt() throws Exception {
        Watched partner = new Watched(cluster.addPeer(0));
        cluster.copyTo(partner.level(EACH));
        byte[] state = Cluster.random(80 * MIB, 1);
        Draft draft = cluster.draft(state);
        cluster.dispatch.update(null, draft.directory(), false);

        Cluster.await("pieces of the draft", () -> partner.bytesPut.get() >= 16 * MIB);
        assertThrows(RepriseException.class, () -> cluster.restore(cluster.peers));
        cluster.commit(draft);
        cluster.awaitSaid("snapshot 1 is on");

        assertTrue(partner.bytesPut.get() < 81 * MIB, "nothing goes twice");
        assertArrayEquals(state, cluster.restore(cluster.peers));
    }

    @Test
    void eachLevelHasItsOwnCadenceAndRetentionAndAllAreDueAtTheEnd() throws Exception {
        cluster.copyTo(
                cluster.partner(KEEP_ONE),
                cluster.partner(new Policy(2, Duration.ZERO, 5)),
                cluster.global(new Policy(1, Duration.ofDays(1), 2)));
        for (int number = 1; number <= 4; number++) {
            cluster.commit(cluster.draft(Cluster.random(1000, number)));
            int expected = number + (number + 1) / 2 + 1;
            Cluster.await("the copies", () -> cluster.said.size() == expected);
        }
        assertEquals(List.of(1L, 3L), numbersIn(cluster.peers.get(1).directory));
        assertEquals(List.of(1L), numbersIn(cluster.global));

        cluster.dispatch.update(cluster.newest, null, true);
        Cluster.await("the last copies", cluster.dispatch::isSettled);

        assertEquals(List.of(4L), numbersIn(cluster.peers.get(0).directory));
        assertEquals(3, Cluster.files(cluster.peers.get(0).directory, "piece-").size(), "its manifest, table and data");
        assertEquals(List.of(1L, 3L, 4L), numbersIn(cluster.peers.get(1).directory));
        assertEquals(List.of(1L, 4L), numbersIn(cluster.global));
        assertEquals(1, cluster.dispatch.oldestNumber());
    }

    @Test
    void aFailureAtAnyStepLeavesTheLastSnapshotOrTheNewOne() throws Exception {
        Watched global = new Watched(cluster.global(KEEP_ONE).shelves().get(0));
        AtomicInteger left = new AtomicInteger();
        for (int steps = 0; left.get() <= 0; steps++) {
            byte[] before = Cluster.random(1000, 2L * steps);
            byte[] after = Cluster.random(1000, 2L * steps + 1);
            global.beforeEachChange = () -> {};
            cluster.copyTo(global.level(KEEP_ONE));
            cluster.checkpoint(before);
            left.set(steps);
            global.beforeEachChange = () -> {
                if (left.getAndDecrement() <= 0) {
                    throw new IOException("cut off");
                }
            };
            cluster.commit(cluster.draft(after));
            cluster.dispatch.update(cluster.newest, null, true);
            Cluster.await("the try", cluster.dispatch::isSettled);
            cluster.dispatch.close();

            assertArrayEquals(
                    cluster.dispatch.lagging().isEmpty() ? after : before,
                    cluster.restore(List.of()),
                    steps + " steps");
        }
    }

    @Test
    void aStuckPartnerHoldsUpNoOtherLevelAndThenGetsThePrunedSnapshotAndTheNewest() throws Exception {
        Watched stuck = new Watched(cluster.addPeer(0));
        CompletableFuture<Boolean> reached = new CompletableFuture<>();
        CompletableFuture<Boolean> freed = new CompletableFuture<>();
        stuck.beforeEachChange = () -> {
            reached.complete(true);
            freed.join();
        };
        cluster.copyTo(stuck.level(EACH), cluster.global(EACH));
        cluster.commit(cluster.draft(FIRST));
        reached.join();
        cluster.commit(cluster.draft(SECOND));
        cluster.commit(cluster.draft(THIRD));
        cluster.awaitSaid("snapshot 3 is on the global store");
        assertEquals(List.of(stuck.name()), cluster.dispatch.lagging());

        freed.complete(true);
        cluster.awaitSaid("snapshot 3 is on the partner");

        assertEquals(List.of(1L, 3L), numbersIn(cluster.peers.get(0).directory));
    }

    @Test
    void aFullPartnerGivesUpAllButItsLastSnapshotAndCatchesUpWithMoreRoom() throws Exception {
        cluster.copyTo(new Level(Code.NONE, List.of(cluster.addPeer(11 * MIB)), new Policy(1, Duration.ZERO, 9)));
        for (byte[] state : List.of(FIRST, SECOND, THIRD)) {
            cluster.checkpoint(state);
        }
        assertEquals(List.of(2L, 3L), numbersIn(cluster.peers.get(0).directory));

        byte[] large = Cluster.random(12 * MIB, 4);
        cluster.checkpoint(large);
        assertTrue(cluster.awaitSaid("snapshot 4 is not on").contains("quota of 11.0 MiB"));
        assertArrayEquals(THIRD, cluster.restore(cluster.peers));

        cluster.peers.get(0).close();
        cluster.peers.get(0).start(0);
        cluster.awaitSaid("snapshot 4 is on");
        assertArrayEquals(large, cluster.restore(cluster.peers));
    }

    @Test
    void aRunThatFindsItsPartnerFullLeavesTheSnapshotThatItCameFrom() throws Exception {
        Level partner = cluster.partner(EACH);
        cluster.copyTo(partner);
        cluster.checkpoint(FIRST);
        cluster.dispatch.close();
        cluster.peers.get(0).close();
        cluster.peers.get(0).start(1);

        cluster.copyTo(partner);
        cluster.awaitSaid("quota");

        assertArrayEquals(FIRST, cluster.restore(cluster.peers));
    }

    @Test
    void degradedStripesKeepTheLastWholeSnapshotUntilTheNodeIsBack() throws Exception {
        cluster.copyTo(cluster.stripes(2, 1, KEEP_ONE));
        List<LocalPeer> peers = cluster.peers;
        cluster.checkpoint(FIRST);
        peers.get(0).close();
        cluster.checkpoint(SECOND);
        cluster.checkpoint(THIRD);
        cluster.awaitSaid("snapshot 3 is on 2 nodes of the 2+1 stripes");
        cluster.awaitSaid("snapshot 3 is not on the partner " + peers.get(0).address() + ": nothing listens there");
        assertEquals(List.of(1L, 3L), numbersIn(peers.get(1).directory));
        assertArrayEquals(THIRD, cluster.restore(peers));

        peers.get(0).start(0);
        cluster.awaitSaid("snapshot 3 is on the 2+1 stripes");
        cluster.dispatch.close();

        assertEquals(List.of(3L), numbersIn(peers.get(1).directory));
        assertArrayEquals(THIRD, cluster.restore(peers.subList(0, 2)));
    }

    @Test
    void aSpareNodeGetsTheLostShardsWhateverTheOrderOfPartners() throws Exception {
        Level stripes = cluster.stripes(2, 1, EACH);
        cluster.copyTo(stripes);
        cluster.checkpoint(FIRST);
        List<Shelf> shelves = stripes.shelves();

        cluster.said.clear();
        cluster.copyTo(new Level(stripes.code(), List.of(shelves.get(2), shelves.get(1), cluster.addPeer(0)), EACH));

        assertTrue(
                cluster.awaitSaid("snapshot 1 is on the 2+1 stripes").contains("sent 2.5 MiB"),
                cluster.said.toString());
        assertArrayEquals(FIRST, cluster.restore(cluster.peers.subList(2, 4)));
    }

    @Test
    void aRunThatHasBeenRestoredElsewhereStopsCopying() throws Exception {
        Level partner = cluster.partner(KEEP_ONE);
        cluster.copyTo(partner);
        cluster.checkpoint(FIRST);
        Dispatch old = cluster.dispatch;
        cluster.copyTo(partner);
        Cluster.await("the new run's copy", cluster.dispatch::isSettled);

        cluster.dispatch = old;
        cluster.checkpoint(SECOND);

        cluster.awaitSaid("restored elsewhere");
        assertArrayEquals(FIRST, cluster.restore(cluster.peers));
    }

    @Test
    void damageInTheStoreIsNotCopiedAndTheNextSnapshotIsWrittenInFull() throws Exception {
        Level partner = cluster.partner(EACH);
        byte[] state = Cluster.random(20 * MIB, 1);
        cluster.copyTo(cluster.global(EACH));
        cluster.checkpoint(state);
        Path file = Collections.max(Cluster.files(cluster.newest, "data-"), Comparator.comparing(path -> path.toFile()
                .length()));
        FileTime written = Files.getLastModifiedTime(file);
        flipByte(file);
        Files.setLastModifiedTime(file, written);

        cluster.copyTo(partner);
        cluster.awaitSaid("The snapshot is damaged: " + file);
        cluster.checkpoint(state);

        cluster.awaitSaid("snapshot 2 is on the partner");
        assertArrayEquals(state, cluster.restore(cluster.peers));
    }

    private static List<Long> numbersIn(Path shelf) throws IOException {
        return Cluster.files(shelf, "catalogue-").stream()
                .map(path -> Long.valueOf(path.getFileName().toString().split("-", -1)[2]))
                .sorted()
                .toList();
    }
}
