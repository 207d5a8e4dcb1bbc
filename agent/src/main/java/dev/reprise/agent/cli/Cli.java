package dev.reprise.agent.cli;

import static dev.reprise.agent.os.Stderr.LOG;

import dev.reprise.agent.job.Options;
import dev.reprise.agent.job.Relaunch;
import dev.reprise.agent.os.Jna;
import dev.reprise.agent.os.Task;
import dev.reprise.seam.RepriseException;
import dev.reprise.storage.Snapshot;
import java.io.File;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.DefaultParser;
import org.apache.commons.cli.ParseException;

/** {@code java -jar reprise.jar}. */
public final class Cli {
    private static final int FAILURE = 1;
    private static final int USAGE_ERROR = 2;
    private static final String USAGE = """
            Usage:
              java -javaagent:reprise.jar=dir=ckpt,interval=10m -cp app.jar Main
                  Run a program. USR1 takes a checkpoint; TERM takes one and exits with 143.
              java -jar reprise.jar checkpoint PID
                  Take a checkpoint, wait for its commit, and report the outcome.
              java -jar reprise.jar restore PATH [--options keep=3,interval=5m]
                  Resume from the newest intact snapshot in a directory, or from one snapshot.

            Options: dir=PATH, interval=10m, keep=2, patience=60s
            """;

    private Cli() {}

    public static void start(File jar, String[] arguments) {
        try {
            System.exit(run(jar, arguments));
        } catch (ParseException e) {
            LOG.error("{}\n\n{}", e.getMessage(), USAGE.stripTrailing());
            System.exit(USAGE_ERROR);
        } catch (InvalidPathException e) {
            LOG.error("{}. For letters beyond ASCII, set LANG to a UTF-8 locale.", e.getMessage());
            System.exit(USAGE_ERROR);
        } catch (RepriseException e) {
            LOG.error("{}", e.getMessage());
            System.exit(e instanceof Options.Invalid ? USAGE_ERROR : FAILURE);
        }
    }

    private static int run(File jar, String[] arguments) throws ParseException {
        // Most of a restore's time in this JVM is JNA's start, so that begins before anything else.
        Task<?> jna = List.of(arguments).contains("restore") ? Task.start("jna", new Jna()) : null;
        org.apache.commons.cli.Options flags = new org.apache.commons.cli.Options()
                .addOption("h", "help", false, null)
                .addOption(null, "options", true, null);
        CommandLine line = new DefaultParser().parse(flags, arguments);
        List<String> words = line.getArgList();
        if (line.hasOption("help") || words.equals(List.of("help"))) {
            System.out.print(USAGE);
            return 0;
        }
        String command = words.isEmpty() ? "" : words.get(0);
        if (!command.equals("checkpoint") && !command.equals("restore")) {
            throw new ParseException(words.isEmpty() ? "Name a command." : "There is no command \"" + command + "\".");
        } else if (words.size() != 2) {
            throw new ParseException(command + " takes one " + (command.equals("restore") ? "PATH." : "PID."));
        } else if (jna != null && command.equals("restore")) {
            List<Path> snapshots = Snapshot.find(Path.of(words.get(1)).toAbsolutePath());
            throw new Relaunch(jar, snapshots, overrides(line)).exec(jna);
        } else if (line.hasOption("options")) {
            throw new ParseException("Only restore takes --options.");
        }
        return CheckpointCommand.run(pid(words.get(1)));
    }

    /** Checks them now, and pins a directory before the working directory changes. */
    private static String overrides(CommandLine line) {
        return line.hasOption("options") ? Options.portable(String.join(",", line.getOptionValues("options"))) : "";
    }

    private static long pid(String text) throws ParseException {
        try {
            return Long.parseUnsignedLong(text);
        } catch (NumberFormatException e) {
            throw new ParseException("\"" + text + "\" is not a process id.");
        }
    }
}
