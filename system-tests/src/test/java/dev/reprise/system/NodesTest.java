package dev.reprise.system;

import static dev.reprise.system.Job.NOWHERE;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.reprise.programs.DeviceWork;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** A CUDA job with 4+2 stripes and a global store. Each peer, and each run of the job, has a network of its own. */
class NodesTest extends JobTest {
    /** Of the 15 pairs of peers, in a seeded order. */
    private static final int LOSSES = Integer.getInteger("losses", 2);

    private static final int FIRST_NODE = 7;
    private static final int NEW_NODE = 8;

    @Test
    void itSurvivesAPartitionAndTheLossOfItsNodeAndOfPeers() throws Exception {
        String expected = job.of(DeviceWork.class, "20").onEmulator().uninterruptedOutput();
        try (Network network = new Network(job, NEW_NODE)) {
            List<PeerProcess> peers = new ArrayList<>();
            for (int node = 1; node <= 6; node++) {
                peers.add(new PeerProcess(job, "peer" + node, network.on(node), Network.address(node)));
            }
            String partners = PeerProcess.addresses(peers);
            String before = runUntilKilled(network, partners);

            job.wrapper.clear();
            job.wrapper.addAll(network.on(NEW_NODE));
            for (List<Integer> lost : pairs().subList(0, LOSSES)) {
                Run restored = restoreWithout(lost, network, partners).said("fetched snapshot 2");
                assertEquals(expected, before + restored.out(), "without " + lost);
            }

            Run fallen = restoreWithout(List.of(1, 4, 6), network, partners);
            fallen.said(
                    "passing over snapshot 2", "only 3 of the 4 shards", "fetched snapshot 1", "from the global store");
            assertEquals(expected, before + fallen.out());
        }
    }

    private String runUntilKilled(Network network, String partners) throws Exception {
        job.wrapper.addAll(network.on(FIRST_NODE));
        network.setPluggedIn(3, false);
        try (Run run = job.start("dir=ckpt,stripes=4+2,global=far,partners=" + partners, 3)
                .awaitLine(3)) {
            job.checkpoint(run).exits(0);
            run.awaitErr("snapshot 1 is on the global store").awaitErr("snapshot 1 is on 5 nodes");
            run.awaitErr("snapshot 1 is not on the partner " + Network.address(3));
            network.setPluggedIn(3, true);
            run.awaitErr("snapshot 1 is on the 4+2 stripes");
            job.checkpoint(run).exits(0);
            return run.awaitErr("snapshot 2 is on the 4+2 stripes").out();
        }
    }

    /** With two lost it does without the global store, which the restored job would bring up to date. */
    private Run restoreWithout(List<Integer> lost, Network network, String partners) throws Exception {
        for (int node : lost) {
            network.setReachable(NEW_NODE, node, false);
        }
        List<String> flags = new ArrayList<>(List.of("--partners", partners));
        flags.addAll(lost.size() > 2 ? List.of() : List.of("--global", "off"));
        Run restored =
                job.restoreAfterLoss(NOWHERE, flags.toArray(String[]::new)).exits(0);
        for (int node : lost) {
            network.setReachable(NEW_NODE, node, true);
        }
        return restored;
    }

    private static List<List<Integer>> pairs() {
        List<List<Integer>> pairs = new ArrayList<>();
        IntStream.rangeClosed(1, 6)
                .forEach(one -> IntStream.range(1, one).forEach(other -> pairs.add(List.of(other, one))));
        Collections.shuffle(pairs, new Random(1));
        return pairs;
    }
}
