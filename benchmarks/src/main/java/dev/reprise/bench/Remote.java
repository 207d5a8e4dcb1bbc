package dev.reprise.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Where the benchmark's peers run.
 *
 * @param via the command that leads there, such as {@code ssh node2}; it must see the same paths
 * @param host its address from here
 */
record Remote(List<String> via, String host, Programs programs) {
    private static final Pattern PORT = Pattern.compile("listening on port (\\d+)");

    Job start(List<String> command) throws IOException {
        return programs.start(Stream.concat(via.stream(), command.stream()).toList());
    }

    Job startPeer(Path directory, Path secret) throws IOException {
        return start(programs.reprise()
                .command("peer", "--dir", directory, "--port", 0, "--quota", "1T", "--secret-file", secret));
    }

    String addressOf(Job peer) {
        return host + ":" + (int) peer.awaitNumber("its port", 0, PORT);
    }
}
