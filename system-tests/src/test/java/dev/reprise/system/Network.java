package dev.reprise.system;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.util.List;
import java.util.stream.Stream;

/** Nodes as network namespaces, joined by a bridge in one more. Node N has the address 10.7.0.N. */
final class Network implements AutoCloseable {
    private static final int HUB = 0;

    private final Job job;
    private final String prefix = "reprise-" + Long.toHexString(System.nanoTime()) + "-";
    private final int nodes;

    Network(Job job, int nodes) throws Exception {
        this.job = job;
        this.nodes = nodes;
        assumeTrue(
                job.canWrap(List.of("sh", "-c", "ip netns add " + prefix + HUB, "sh")),
                "making network namespaces takes root and iproute2");
        ip(HUB, "link add bridge0 up type bridge");
        for (int node = 1; node <= nodes; node++) {
            job.run(List.of("ip", "netns", "add", prefix + node)).exits(0);
            ip(HUB, "link add port" + node + " up master bridge0 type veth peer name eth0 netns " + prefix + node);
            ip(node, "address add " + address(node) + "/24 dev eth0");
            ip(node, "link set eth0 up");
        }
    }

    static String address(int node) {
        return "10.7.0." + node;
    }

    /** What makes a command run on that node. */
    List<String> on(int node) {
        return List.of("ip", "netns", "exec", prefix + node);
    }

    /** Without it, packets vanish. */
    void setPluggedIn(int node, boolean isIn) throws Exception {
        ip(HUB, "link set port" + node + (isIn ? " master bridge0" : " nomaster"));
    }

    /** Quicker than to wait for a node that is gone. */
    void setReachable(int from, int node, boolean isReachable) throws Exception {
        ip(from, "route " + (isReachable ? "del" : "add") + " unreachable " + address(node));
    }

    private void ip(int node, String words) throws Exception {
        job.run(Stream.concat(Stream.of("ip", "-n", prefix + node), Stream.of(words.split(" ")))
                        .toList())
                .exits(0);
    }

    @Override
    public void close() throws Exception {
        for (int node = 0; node <= nodes; node++) {
            job.run(List.of("ip", "netns", "delete", prefix + node)).exits(0);
        }
    }
}
