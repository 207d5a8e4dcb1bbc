package dev.reprise.system;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** {@code reprise.jar peer}, which ends with the job. */
final class PeerProcess {
    private static final Pattern PORT = Pattern.compile("listening on port (\\d+)");

    final Path directory;
    Run run;

    private final Job job;
    private final List<String> wrapper;
    private final String host;
    private String port = "0";

    PeerProcess(Job job, String name) throws IOException {
        this(job, name, List.of(), "127.0.0.1");
    }

    PeerProcess(Job job, String name, List<String> wrapper, String host) throws IOException {
        this.job = job;
        this.wrapper = wrapper;
        this.host = host;
        directory = job.directory.resolveSibling(name);
        start();
    }

    static String addresses(List<PeerProcess> peers) throws Exception {
        List<String> addresses = new ArrayList<>();
        for (PeerProcess peer : peers) {
            addresses.add(peer.address());
        }
        return String.join("+", addresses);
    }

    /** On the port that it had, if it has run before. */
    void start() throws IOException {
        List<String> command = new ArrayList<>(wrapper);
        command.addAll(List.of(
                Job.JAVA,
                "-jar",
                Job.AGENT.toString(),
                "peer",
                "--dir",
                directory.toString(),
                "--host",
                host,
                "--port",
                port));
        run = job.run(command);
    }

    /** Waits until it listens. */
    String address() throws Exception {
        port = PORT.matcher(run.awaitErr(" of at most ").err())
                .results()
                .findFirst()
                .orElseThrow()
                .group(1);
        return host + ":" + port;
    }
}
