package dev.reprise.system;

import static dev.reprise.system.Job.NOWHERE;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.reprise.programs.Tumbling;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** SIGKILL for the job or a peer at seeded stages, with {@code keep=1} everywhere, so that there is no second chance. */
class KillsTest extends JobTest {
    private static final int KILLS = Integer.getInteger("kills", 6);
    private static final long SEED = Long.getLong("seed", 1);
    private static final Pattern COMMITTED = Pattern.compile("committed in .*snapshot-(\\d+)-");
    private static final Pattern COPIED = Pattern.compile("snapshot (\\d+) is on the ");
    private static final Pattern RESTORED = Pattern.compile("restored .*snapshot-(\\d+)-");

    private enum Stage {
        WRITING,
        PRUNING_THE_STORE,
        SENDING,
        COMMITTING_A_COPY,
        PRUNING_A_COPY,
        FETCHING,
        ANY
    }

    private final List<PeerProcess> peers = new ArrayList<>();
    private final Map<String, Integer> tally = new TreeMap<>();
    private Random random;
    private long committed;
    private long copied;

    @ParameterizedTest
    @ValueSource(ints = {1, 3})
    void noKillLosesACommittedSnapshotOrRestoresAWrongByte(int nodes) throws Exception {
        random = new Random(SEED + nodes);
        for (int i = 0; i < nodes; i++) {
            peers.add(new PeerProcess(job, "peer" + i));
        }
        String level = nodes == 1 ? "partners.keep=1" : "stripes=2+1,stripes.keep=1";
        job.environment.put("RUN", "first");
        Run run = job.of(Tumbling.class)
                .start(
                        "dir=ckpt,keep=1,interval=200ms," + level + ",partners=" + PeerProcess.addresses(peers),
                        NOWHERE);
        run.awaitErr(" is on the ");

        for (int kill = 0; kill < KILLS / 2; kill++) {
            job.environment.put("RUN", "after " + kill);
            run = killAndRestore(run);
        }
        System.out.println("kills with " + nodes + " peers: " + tally);
    }

    private Run killAndRestore(Run running) throws Exception {
        Stage stage = Stage.values()[random.nextInt(Stage.values().length)];
        PeerProcess victim = peers.get(random.nextInt(peers.size()));
        boolean killsPeer = random.nextBoolean();
        boolean losesNode = killsPeer || stage == Stage.FETCHING || random.nextBoolean();
        Run run = running;
        if (stage == Stage.FETCHING) {
            note(run);
            run = job.restoreAfterLoss(NOWHERE, "--partners", PeerProcess.addresses(peers));
        }
        await(stage, run, victim);
        LockSupport.parkNanos(random.nextInt(
                stage == Stage.ANY ? 500_000_000 : stage.name().startsWith("PRUNING") ? 3_000_000 : 20_000_000));
        if (killsPeer) {
            victim.run.close();
            victim.start();
        }
        note(run);
        tally.merge(stage + (killsPeer ? " peer" : " job"), 1, Integer::sum);

        // Of the stripes, it must take the victim's shards.
        List<PeerProcess> asked = new ArrayList<>(peers);
        if (peers.size() > 1) {
            asked.remove((peers.indexOf(victim) + 1) % peers.size());
        }
        String partners = PeerProcess.addresses(asked);
        Run restored = losesNode ? job.restoreAfterLoss(NOWHERE, "--partners", partners) : job.restore(NOWHERE);
        restored.await("its verdict", () -> restored.out().contains("\n"));
        assertEquals("exact\n", restored.out());
        long number = last(RESTORED, restored, 0);
        assertTrue(
                number >= (losesNode ? copied : committed),
                stage + " after " + committed + " and " + copied + ": " + restored.err());
        committed = number;
        return restored;
    }

    /** Kills the job, and notes what it has promised. */
    private void note(Run run) throws IOException {
        run.close();
        committed = last(COMMITTED, run, committed);
        copied = last(COPIED, run, copied);
    }

    private void await(Stage stage, Run run, PeerProcess peer) throws Exception {
        int seen = run.err().length();
        List<String> catalogues = names(peer.directory, "catalogue-");
        run.await(stage.name(), () -> switch (stage) {
            case WRITING, FETCHING ->
                names(job.store, "snapshot-").stream().anyMatch(name -> name.endsWith(".partial"));
            case PRUNING_THE_STORE -> run.err().indexOf("committed in", seen) >= 0;
            case SENDING -> !names(peer.directory, "temporary-").isEmpty();
            case COMMITTING_A_COPY -> !catalogues.containsAll(names(peer.directory, "catalogue-"));
            case PRUNING_A_COPY -> run.err().indexOf(" is on the ", seen) >= 0;
            case ANY -> true;
        });
    }

    /** In a directory and in those in it, which may be changing. */
    private static List<String> names(Path directory, String prefix) {
        return entries(directory.toFile())
                .flatMap(file -> Stream.concat(Stream.of(file), entries(file)))
                .map(File::getName)
                .filter(name -> name.startsWith(prefix))
                .toList();
    }

    private static Stream<File> entries(File directory) {
        return Stream.ofNullable(directory.listFiles()).flatMap(Stream::of);
    }

    private static long last(Pattern number, Run run, long otherwise) throws IOException {
        return number.matcher(run.err())
                .results()
                .mapToLong(match -> Long.parseLong(match.group(1)))
                .reduce(otherwise, (before, next) -> next);
    }
}
