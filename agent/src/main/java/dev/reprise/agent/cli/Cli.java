package dev.reprise.agent.cli;

import static dev.reprise.agent.os.Stderr.LOG;

import dev.reprise.agent.job.Options;
import dev.reprise.agent.job.Relaunch;
import dev.reprise.agent.os.Jna;
import dev.reprise.agent.os.Task;
import dev.reprise.seam.RepriseException;
import dev.reprise.seam.Units;
import dev.reprise.storage.Export;
import dev.reprise.storage.Snapshot;
import java.io.File;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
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

              java -jar reprise.jar export PATH TARGET
                  Copy the newest snapshot in a directory, or one snapshot, so that it shares no file with others.
            Options: dir=PATH, interval=10m or auto, mtbf=1d, keep=2, patience=60s
            """;

    private static final Map<String, List<String>> OPERANDS =
            Map.of("checkpoint", List.of("PID"), "restore", List.of("PATH"), "export", List.of("PATH", "TARGET"));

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
        List<String> operands = OPERANDS.get(command);
        if (operands == null) {
            throw new ParseException(words.isEmpty() ? "Name a command." : "There is no command \"" + command + "\".");
        } else if (words.size() != 1 + operands.size()) {
            throw new ParseException(command + " takes one " + String.join(" and one ", operands) + ".");
        } else if (jna != null && command.equals("restore")) {
            List<Path> snapshots = Snapshot.find(Path.of(words.get(1)).toAbsolutePath());
            throw new Relaunch(jar, snapshots, overrides(line)).exec(jna);
        } else if (line.hasOption("options")) {
            throw new ParseException("Only restore takes --options.");
        } else if (command.equals("export")) {
            return export(Path.of(words.get(1)).toAbsolutePath(), Path.of(words.get(2)));
        }
        return CheckpointCommand.run(pid(words.get(1)));
    }

    private static int export(Path path, Path target) {
        new Jna().run();
        Snapshot copy = Export.newest(path, target);
        System.out.println("exported the snapshot of " + copy.created() + ", " + Units.bytes(copy.storedBytes()) + ": "
                + copy.path());
        return 0;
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
