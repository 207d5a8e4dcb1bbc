package dev.reprise.system;

import static dev.reprise.system.Job.NOWHERE;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.reprise.programs.Churn;
import dev.reprise.programs.Counting;
import dev.reprise.programs.Tumbling;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A job with one partner, on this machine. */
class PartnersTest extends JobTest {
    private PeerProcess peer;
    private String partner;

    @BeforeEach
    void startPeer() throws Exception {
        peer = new PeerProcess(job, "peer");
        partner = peer.address();
    }

    @Test
    void aLostNodesChangesToSharedFilesAreRolledBackToo() throws Exception {
        String expected = job.of(Churn.class, "5").uninterruptedOutput();
        Job.erase(job.directory.resolve("tree"));
        String before = job.start("dir=ckpt,partners=" + partner, 2)
                .awaitLine(2)
                .suspend()
                .out();
        try (Run crashing = job.restore(6).awaitLine(6)) {
            String changed = Long.toString(
                    Files.getLastModifiedTime(onlyFile(job.store, "1.undo")).toMillis());
            crashing.await("the journal's copy", () -> isOnPeer("catalogue-" + changed));
        }

        Run restored = job.restoreAfterLoss(NOWHERE, "--partners", partner).exits(0);

        restored.said("fetched snapshot 1", "rolled back");
        assertEquals(expected, before + restored.out());
    }

    @Test
    void changesThatNoLevelHasHeardOfAreRefused() throws Exception {
        job.of(Churn.class, "5")
                .start("dir=ckpt,partners=" + partner, 2)
                .awaitLine(2)
                .suspend();
        peer.run.close();
        job.restore(6).awaitLine(6).close();
        peer.start();
        peer.address();

        Run refused = job.restoreAfterLoss(NOWHERE, "--partners", partner).exits(1);
        Run again = job.command(NOWHERE, "restore", job.store.toString(), "--partners", "off")
                .exits(1);

        assertEquals(
                "",
                refused.said("has changed since the snapshot").out()
                        + again.said("has changed since the snapshot").out());
    }

    @Test
    void aStaleStoreGivesWayToANewerCopyAndADamagedOneIsMended() throws Exception {
        String expected = job.of(Counting.class, "20").uninterruptedOutput();
        String before = job.start("dir=ckpt,partners=" + partner, 1)
                .awaitLine(1)
                .suspend()
                .said("snapshot 1 is on the partner")
                .out();
        Path firstNode = Files.move(job.store, job.store.resolveSibling("first node"));
        before += job.restoreAfterLoss(3, "--partners", partner)
                .awaitLine(3)
                .suspend()
                .said("KiB written")
                .out();
        Job.erase(job.store);
        Files.move(firstNode, job.store);

        Run returned = job.restore(NOWHERE).exits(0).said("fetched snapshot 2", "MiB from this node");
        assertEquals(expected, before + returned.out());
        assertTrue(returned.err().lines().allMatch(line -> line.startsWith("reprise: ")), returned.err());

        Path data = job.snapshots().get(1).resolve("data-1");
        byte[] bytes = Files.readAllBytes(data);
        bytes[bytes.length / 2]++;
        Files.write(data, bytes);
        Run mended = job.restore(NOWHERE).exits(0).said("damaged: " + data, "fetched snapshot 2");
        assertEquals(expected, before + mended.out());
    }

    @Test
    void neitherAFrozenPartnerNorADeadCourierHoldsTheJobUp() throws Exception {
        String expected = job.of(Counting.class, "1").uninterruptedOutput();
        Run run = job.start("dir=ckpt,grace=2s,partners=" + partner, 2).awaitLine(2);
        peer.run.signal("STOP");
        job.checkpoint(run).exits(0);
        job.checkpoint(run).exits(0);
        run.courier().destroyForcibly();
        run.awaitErr("not being copied");
        peer.run.signal("CONT");
        run.awaitErr("snapshot 2 is on the partner");

        peer.run.signal("STOP");
        run.suspend().said("snapshot-000003", "the grace period of 2000 ms is over");
        peer.run.close();

        Run restored = job.restore(NOWHERE).exits(0).said("going on without the partner " + partner);
        assertEquals(expected, run.out() + restored.out());
    }

    @Test
    void aSignalToAllOfTheJobsProcessesLeavesTheCourierToFinish() throws Exception {
        Run run = job.of(Counting.class, "1")
                .start("dir=ckpt,partners=" + partner, 2)
                .awaitLine(2);

        run.courier().destroy();

        assertFalse(run.suspend().said("snapshot 1 is on the partner").err().contains("not being copied"));
    }

    @Test
    void aFrozenPartnerDoesNotKeepASmallStoreFull() throws Exception {
        List<String> smallStore = List.of(
                "unshare",
                "--mount",
                "sh",
                "-c",
                "mkdir -p \"$0\" && mount -t tmpfs -o size=60m,mode=700 none \"$0\" && exec \"$@\"",
                job.store.toString());
        assumeTrue(job.canWrap(smallStore), "mounting takes root");
        job.wrapper.addAll(smallStore);
        job.environment.put("RUN", "only");
        Run run = job.of(Tumbling.class)
                .start("dir=ckpt,keep=1,interval=2s,partners=" + partner, NOWHERE)
                .awaitErr("snapshot 1 is on");

        peer.run.signal("STOP");
        run.awaitErr("checkpoint 5:");
        peer.run.signal("CONT");

        assertFalse(run.suspend().err().contains("checkpoint failed"), run.err());
    }

    @Test
    void restoringAnExportLeavesARunningJobItsPartner() throws Exception {
        Run run = job.of(Counting.class, "1")
                .start("dir=ckpt,partners=" + partner, 2)
                .awaitLine(2)
                .signal("USR1")
                .awaitErr("snapshot 1 is on");
        String export = job.directory.resolve("archive/first").toString();
        job.command(NOWHERE, "export", job.store.toString(), export).exits(0);

        job.command(3, "restore", export).awaitLine(3).suspend().said("does not go back to its job's other levels");

        run.suspend().said("snapshot 2 is on the partner");
    }

    @Test
    void aMissingOrWrongSecretIsNamed() throws Exception {
        job.environment.put("REPRISE_SECRET", "another secret, just as long");
        job.of(Counting.class, "1")
                .start("dir=ckpt,partners=" + partner, 2)
                .awaitErr("cannot go to the partner " + partner + ": it has another secret")
                .awaitLine(2)
                .suspend();
        peer.run.awaitErr("did not show that it has the secret");

        job.environment.put("REPRISE_SECRET", "");
        job.start("dir=other,partners=" + partner, 2).exits(1).said("needs a secret");
        job.command(NOWHERE, "peer", "--dir", "unused").exits(1).said("A peer needs a secret");
        job.restore(NOWHERE).exits(1).said("needs a secret", "--partners off");
        job.command(NOWHERE, "restore", job.store.toString(), "--partners", "off")
                .exits(0);
    }

    private boolean isOnPeer(String prefix) throws IOException {
        try (Stream<Path> folders = Files.list(peer.directory)) {
            return folders.filter(Files::isDirectory)
                    .flatMap(folder -> Stream.of(folder.toFile().list()))
                    .anyMatch(name -> name.startsWith(prefix));
        }
    }

    private static Path onlyFile(Path directory, String name) throws IOException {
        try (Stream<Path> files = Files.walk(directory)) {
            return files.filter(file -> file.endsWith(name)).findAny().orElseThrow();
        }
    }
}
