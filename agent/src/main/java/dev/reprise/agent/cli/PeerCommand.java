package dev.reprise.agent.cli;

import static dev.reprise.agent.os.Stderr.LOG;

import dev.reprise.agent.job.LevelOptions;
import dev.reprise.levels.format.Secret;
import dev.reprise.levels.format.SecretText;
import dev.reprise.levels.format.WarmUp;
import dev.reprise.levels.peer.Address;
import dev.reprise.levels.peer.Peer;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.ParseException;

/** {@code peer --dir D --port P}. */
final class PeerCommand {
    static final List<String> FLAGS = List.of("dir", "port", "host", "quota", LevelOptions.SECRET_FILE);

    /** Not compiled here, as every restore loads this class. */
    private static final String SIZE = "([0-9]{1,9}(?:\\.[0-9]+)?) *([KMGT])(?:I?B)?";

    private PeerCommand() {}

    /** Runs until it is killed. */
    static int run(CommandLine line) throws ParseException {
        if (line.getOptionValue("dir", "").isEmpty()) {
            throw new ParseException("peer needs --dir, for the snapshots that it holds.");
        }
        int port = port(line.getOptionValue("port", Integer.toString(Address.DEFAULT_PORT)));
        long quota = line.hasOption("quota") ? size(line.getOptionValue("quota")) : 0;
        String file = line.getOptionValue(LevelOptions.SECRET_FILE);
        Secret secret = new Secret(SecretText.find(file == null ? null : Path.of(file), "A peer"));
        WarmUp.start();
        InetSocketAddress address = line.hasOption("host")
                ? new InetSocketAddress(line.getOptionValue("host"), port)
                : new InetSocketAddress(port);
        new Peer(Path.of(line.getOptionValue("dir")).toAbsolutePath(), address, quota, secret, LOG::info).serve();
        return 0;
    }

    private static int port(String text) throws ParseException {
        if (!text.matches("[0-9]{1,5}") || Integer.parseInt(text) > Address.MOST_PORT) {
            throw new ParseException("--port " + text + " is not a number from 0 to " + Address.MOST_PORT + ".");
        }
        return Integer.parseInt(text);
    }

    private static long size(String text) throws ParseException {
        Matcher parts = Pattern.compile(SIZE).matcher(text.strip().toUpperCase(Locale.ROOT));
        long bytes = parts.matches()
                ? (long) Math.scalb(Double.parseDouble(parts.group(1)), 10 * " KMGT".indexOf(parts.group(2)))
                : 0;
        if (bytes == 0) {
            throw new ParseException("--quota " + text + " is not a size. Write it as in 500M, 200G or 1.5T.");
        }
        return bytes;
    }
}
