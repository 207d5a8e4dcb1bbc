package dev.reprise.levels;

import static dev.reprise.levels.Cluster.EACH;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.reprise.levels.fetch.Search;
import dev.reprise.levels.fetch.Wanted;
import dev.reprise.levels.format.Names;
import dev.reprise.levels.format.Secret;
import dev.reprise.levels.shelf.Shelf;
import dev.reprise.seam.RepriseException;
import dev.reprise.seam.UndoName;
import dev.reprise.storage.Directories;
import dev.reprise.storage.UndoFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class FetchingTest extends ClusterTest {
    @Test
    void fourPlusTwoStripesSurviveEveryLossOfTwoAndNameALossOfThree() throws Exception {
        cluster.copyTo(cluster.stripes(4, 2, EACH));
        cluster.checkpoint(FIRST);

        for (int one = 0; one < 6; one++) {
            for (int other = 0; other < one; other++) {
                List<LocalPeer> left = new ArrayList<>(cluster.peers);
                left.remove(one);
                left.remove(other);
                assertArrayEquals(FIRST, cluster.restore(left), "without " + one + " and " + other);
            }
        }

        assertRefused(cluster.peers.subList(1, 4), "cannot supply any whole snapshot");
        cluster.awaitSaid("only 3 of the 4 shards");
    }

    @Test
    void lostStripesFallBackToTheGlobalStoreThatTheyName() throws Exception {
        cluster.copyTo(cluster.stripes(2, 1, EACH), cluster.global(new Policy(9, Duration.ZERO, 2)));
        cluster.checkpoint(FIRST);
        cluster.commit(cluster.draft(SECOND));
        cluster.awaitSaid("snapshot 2 is on the 2+1 stripes");

        assertArrayEquals(SECOND, cluster.restore(cluster.peers.subList(1, 3)));
        assertArrayEquals(FIRST, cluster.restore(cluster.peers.subList(2, 3)));
    }

    @Test
    void levelsThatEachLackSomethingSupplyASnapshotBetweenThem() throws Exception {
        cluster.copyTo(cluster.partner(EACH), cluster.global(EACH));
        cluster.checkpoint(FIRST);
        cluster.dispatch.close();
        List<Path> near = Cluster.files(cluster.peers.get(0).directory, "piece-");
        List<Path> far = Cluster.files(cluster.global, "piece-");
        for (int i = 0; i < near.size(); i++) {
            Files.delete((i % 2 == 0 ? near : far).get(i));
        }

        assertArrayEquals(FIRST, cluster.restore(cluster.peers));
    }

    @Test
    void aTamperedShardIsRefusedAndThenRebuilt() throws Exception {
        Level stripes = cluster.stripes(2, 1, EACH);
        cluster.copyTo(stripes);
        cluster.checkpoint(FIRST);
        cluster.dispatch.close();
        Path shard = largestOn(0);
        byte[] whole = Files.readAllBytes(shard);
        flipByte(shard);

        assertRefused(cluster.peers.subList(0, 2), "cannot supply");
        assertArrayEquals(FIRST, cluster.restore(cluster.peers));
        cluster.awaitSaid(shard.getFileName() + " from the partner "
                + cluster.peers.get(0).address() + ": it is damaged or forged");
        cluster.copyTo(stripes);
        Cluster.await("the copy", cluster.dispatch::isSettled);

        assertArrayEquals(whole, Files.readAllBytes(shard));
    }

    @Test
    void anEarlierSnapshotsPieceOrCatalogueCannotPassForALaterOnes() throws Exception {
        cluster.copyTo(cluster.partner(EACH));
        cluster.checkpoint(FIRST);
        Path earlier = largestOn(0);
        cluster.checkpoint(SECOND);
        cluster.dispatch.close();
        for (Path piece : Cluster.files(earlier.getParent(), "piece-")) {
            if (!piece.equals(earlier) && Files.size(piece) == Files.size(earlier)) {
                Files.copy(earlier, piece, StandardCopyOption.REPLACE_EXISTING);
            }
        }
        assertArrayEquals(FIRST, cluster.restore(cluster.peers));
        cluster.awaitSaid("it is damaged or forged");

        Path catalogue = Cluster.files(earlier.getParent(), "catalogue-").get(1);
        Files.move(catalogue, catalogue.resolveSibling("catalogue-9999999999999-9"));

        assertRefused(cluster.peers, "cannot supply");
        cluster.awaitSaid("passing over snapshot 9: its catalogue is damaged or forged");
    }

    @Test
    void aGlobalStoreIsOfNoUseWithAnotherSecretOrWithNone() throws Exception {
        cluster.copyTo(cluster.global(EACH));
        cluster.checkpoint(FIRST);
        Wanted wanted = new Wanted(
                Files.createDirectory(cluster.directory.resolveSibling("new")),
                null,
                0,
                null,
                cluster.global.toString());

        for (Secret secret : List.of(new Secret("another secret, just as long"), new Secret(null))) {
            Shelves shelves = new Shelves(secret, Path.of("reprise.jar"));
            String message = assertThrows(RepriseException.class, () -> new Search(wanted, shelves, cluster.said::add))
                    .getMessage();
            assertTrue(
                    message.contains(secret.exists() ? "made with another secret" : "REPRISE_SECRET is not set"),
                    message);
        }
    }

    @Test
    void withoutASecretOnlyAPrivateFolderIsRead() throws Exception {
        Path folder = Files.createDirectories(cluster.global.resolve("0123456789ab"));
        Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxrwxrwx"));
        Shelf shelf = new Shelves(new Secret(null), Path.of("reprise.jar")).global(cluster.global.toString());

        assertTrue(assertThrows(IOException.class, () -> shelf.get("0123456789ab", "a"))
                .getMessage()
                .contains("other users can write"));
        assertEquals(List.of(), shelf.folders());
    }

    @Test
    void damageInTheStoreIsMendedWithThePieceThatItTakes() throws Exception {
        cluster.copyTo(cluster.partner(EACH));
        byte[] state = Cluster.random(20 * Cluster.MIB, 1);
        cluster.checkpoint(state);
        cluster.dispatch.close();

        for (Path file : Cluster.files(cluster.newest, "")) {
            if (Files.isRegularFile(file)) {
                flipByte(file);
                cluster.said.clear();
                assertArrayEquals(
                        state, Cluster.read(cluster.search(cluster.directory, cluster.peers)), file.toString());
                assertTrue(
                        cluster.awaitSaid("fetched").matches(".*: (1[6-9]|20)\\.\\d MiB from this node, .*"),
                        cluster.said.toString());
            }
        }

        assertTrue(cluster.search(cluster.directory, cluster.peers).confirm(cluster.newest));
    }

    @Test
    void aDirectoryThatSeveralJobsHaveUsedListsThem() throws Exception {
        Level partner = cluster.partner(EACH);
        cluster.copyTo(partner);
        cluster.checkpoint(FIRST);
        cluster.store.close();
        Wanted wanted = new Wanted(
                cluster.directory, null, 0, List.of(cluster.peers.get(0).address()), null);
        Cluster.erase(cluster.newest);
        assertArrayEquals(FIRST, Cluster.read(new Search(wanted, cluster.shelves, cluster.said::add)));

        try (Cluster again = new Cluster(cluster.directory.getParent())) {
            again.copyTo(partner);
            again.checkpoint(SECOND);
            Cluster.erase(cluster.directory);
            Files.createDirectory(cluster.directory);

            String message = assertThrows(
                            RepriseException.class, () -> new Search(wanted, cluster.shelves, cluster.said::add))
                    .getMessage();
            assertTrue(
                    message.matches("(?s)2 jobs kept.*--job ID:\n  " + again.store.job() + ".*\n  "
                            + cluster.store.job() + ".*"),
                    message);
        }
    }

    @Test
    void soDoesAStoreWhosePathALaterJobHasUsedElsewhere() throws Exception {
        Level partner = cluster.partner(EACH);
        cluster.copyTo(partner);
        cluster.checkpoint(FIRST);
        Wanted wanted = new Wanted(
                cluster.directory, null, 0, List.of(cluster.peers.get(0).address()), null);
        Path firstNode = Files.move(cluster.directory, cluster.directory.resolveSibling("first node"));
        Thread.sleep(2);

        try (Cluster again = new Cluster(cluster.directory.getParent())) {
            again.copyTo(partner);
            again.checkpoint(SECOND);
            assertTrue(new Search(wanted, cluster.shelves, cluster.said::add).confirm(again.newest));
            Cluster.erase(cluster.directory);
            Files.move(firstNode, cluster.directory);

            String message = assertThrows(
                            RepriseException.class, () -> new Search(wanted, cluster.shelves, cluster.said::add))
                    .getMessage();
            assertTrue(
                    message.matches("(?s).*--job " + cluster.store.job() + ".*\n  " + again.store.job() + ".*"),
                    message);
            assertArrayEquals(FIRST, Cluster.read(cluster.search(cluster.directory, cluster.peers)));
        }
    }

    @Test
    void eachLevelHasTheJournalOfItsOwnSnapshotsAndARestoreTakesOneThatReachesBack() throws Exception {
        cluster.store.keepJournalFrom(0);
        cluster.copyTo(
                cluster.partner(new Policy(1, Duration.ZERO, 1)), cluster.global(new Policy(9, Duration.ZERO, 1)));
        Path journal = cluster.store.undoDirectory();
        Directories.makeDurably(journal);
        for (int number = 1; number <= 3; number++) {
            cluster.commit(cluster.draft(Cluster.random(1000, number)));
            cluster.awaitSaid("snapshot " + number + " is on the partner");
            cluster.awaitSaid("snapshot 1 is on the global");
            Files.write(journal.resolve(number + ".undo"), Cluster.random(100, number));
        }
        Path near = cluster.peers.get(0).directory;
        Cluster.await("the partner's journal", () -> journalFor(3).equals(Set.of("2.lost", "3.undo")));
        Cluster.await("the global store's", () -> journalFor(1).equals(Set.of("1.undo", "2.undo", "3.undo")));
        cluster.dispatch.close();

        assertEquals(
                1,
                Cluster.files(near.resolve(Names.journalFolder(cluster.store.job())), "piece-")
                        .size());
    }

    /** The journal's files that a new node gets with a snapshot. It asks the global store for the first only. */
    private Set<String> journalFor(long number) throws Exception {
        Path where = Files.createTempDirectory(cluster.directory.getParent(), "new");
        Wanted wanted = new Wanted(
                where, cluster.store.job(), number, List.of(cluster.peers.get(0).address()), number == 1 ? null : "");
        try (Search search = new Search(wanted, cluster.shelves, line -> {})) {
            search.next();
        }
        Thread.sleep(100);
        return UndoName.list(UndoFiles.directory(where, cluster.store.job())).stream()
                .map(UndoName::toString)
                .collect(Collectors.toSet());
    }

    @Test
    void copiesInTheFirstFormatAreStillRead() throws Exception {
        Path stored = Path.of(getClass().getResource("/version-1").toURI());
        Wanted wanted = new Wanted(
                cluster.directory, Files.readString(stored.resolve("job")).strip(), 0, null, stored.toString());

        assertArrayEquals(
                Cluster.random(1000, 1), Cluster.read(new Search(wanted, cluster.shelves, cluster.said::add)));
    }

    private void assertRefused(List<LocalPeer> asked, String why) {
        String message = assertThrows(RepriseException.class, () -> cluster.restore(asked))
                .getMessage();
        assertTrue(message.contains(why), message);
    }
}
