package dev.reprise.levels;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a cluster of its own. */
abstract class ClusterTest {
    static final byte[] FIRST = Cluster.random(5 * Cluster.MIB, 1);
    static final byte[] SECOND = Cluster.random(5 * Cluster.MIB, 2);
    static final byte[] THIRD = Cluster.random(5 * Cluster.MIB, 3);

    Cluster cluster;

    @BeforeEach
    void makeCluster(@TempDir Path scratch) throws IOException {
        cluster = new Cluster(scratch.toRealPath());
    }

    @AfterEach
    void endCluster() throws Exception {
        cluster.close();
    }

    static void flipByte(Path file) throws IOException {
        byte[] bytes = Files.readAllBytes(file);
        bytes[bytes.length / 2] ^= 1;
        Files.write(file, bytes);
    }

    /** The largest piece, or shard of one, that a peer holds. */
    Path largestOn(int peer) throws IOException {
        return Collections.max(
                Cluster.files(cluster.peers.get(peer).directory, "piece-"),
                Comparator.comparing(path -> path.toFile().length()));
    }
}
