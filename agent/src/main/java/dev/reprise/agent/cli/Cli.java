package dev.reprise.agent.cli;

import static dev.reprise.agent.os.Stderr.LOG;

import dev.reprise.agent.courier.Courier;
import dev.reprise.agent.job.Options;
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
import java.util.Objects;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.DefaultParser;
import org.apache.commons.cli.Option;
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
                  --partners HOST:PORT+..., --global PATH|s3://BUCKET/PREFIX: other levels to look on
                  --job ID: one of several jobs;  --secret-file FILE: instead of REPRISE_SECRET
              java -jar reprise.jar export PATH TARGET
                  Copy the newest snapshot in a directory, or one snapshot, so that it shares no file with others.
              java -jar reprise.jar peer --dir PATH [--port 7413] [--host ADDRESS] [--quota 200G] [--secret-file FILE]
                  Hold the snapshots of other nodes' jobs.

            Options: dir=PATH, interval=10m or auto, mtbf=1d, keep=2, patience=60s,
              partners=HOST:PORT+..., stripes=4+2, global=PATH or s3://BUCKET/PREFIX, secret-file=FILE, grace=60s,
              and for partners, stripes and global each: NAME.every=5 or 30m, NAME.keep=2
            """;

    private record Syntax(List<String> operands, List<String> flags) {}

    private static final Map<String, Syntax> COMMANDS = Map.of(
            "checkpoint", new Syntax(List.of("PID"), List.of()),
            "restore", new Syntax(List.of("PATH"), RestoreCommand.FLAGS),
            "export", new Syntax(List.of("PATH", "TARGET"), List.of()),
            "peer", new Syntax(List.of(), PeerCommand.FLAGS));

    private Cli() {}

    public static void start(File jar, String[] arguments) {
        if (List.of(arguments).equals(List.of(Courier.COMMAND))) {
            Courier.run(jar);
        }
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
        CommandLine line = parse(arguments);
        List<String> words = line.getArgList();
        if (line.hasOption("help") || words.equals(List.of("help"))) {
            System.out.print(USAGE);
            return 0;
        }
        String command = words.isEmpty() ? "" : words.get(0);
        check(command, line);
        return switch (command) {
            case "restore" ->
                throw new RestoreCommand(
                                jar,
                                Objects.requireNonNull(jna),
                                Path.of(words.get(1)).toAbsolutePath(),
                                line)
                        .run();
            case "export" -> export(Path.of(words.get(1)).toAbsolutePath(), Path.of(words.get(2)));
            case "peer" -> PeerCommand.run(line);
            default -> CheckpointCommand.run(pid(words.get(1)));
        };
    }

    private static CommandLine parse(String[] arguments) throws ParseException {
        org.apache.commons.cli.Options flags = new org.apache.commons.cli.Options().addOption("h", "help", false, null);
        for (Syntax syntax : COMMANDS.values()) {
            for (String flag : syntax.flags) {
                if (!flags.hasOption(flag)) {
                    flags.addOption(null, flag, true, null);
                }
            }
        }
        return new DefaultParser().parse(flags, arguments);
    }

    private static void check(String command, CommandLine line) throws ParseException {
        Syntax syntax = COMMANDS.get(command);
        if (syntax == null) {
            throw new ParseException(
                    command.isEmpty() ? "Name a command." : "There is no command \"" + command + "\".");
        } else if (line.getArgList().size() != 1 + syntax.operands.size()) {
            throw new ParseException(command
                    + (syntax.operands.isEmpty()
                            ? " takes only flags."
                            : " takes one " + String.join(" and one ", syntax.operands) + "."));
        }
        for (Option flag : line.getOptions()) {
            String name = flag.getLongOpt();
            if (!syntax.flags.contains(name)) {
                throw new ParseException(command + " does not take --" + name + ".");
            } else if (!name.equals("options") && line.getOptionValues(name).length > 1) {
                throw new ParseException("--" + name + " is given twice. Keep one.");
            }
        }
    }

    private static int export(Path path, Path target) {
        new Jna().run();
        Snapshot copy = Export.newest(path, target);
        System.out.println("exported the snapshot of " + copy.created() + ", " + Units.bytes(copy.storedBytes()) + ": "
                + copy.path());
        return 0;
    }

    private static long pid(String text) throws ParseException {
        try {
            return Long.parseUnsignedLong(text);
        } catch (NumberFormatException e) {
            throw new ParseException("\"" + text + "\" is not a process id.");
        }
    }
}
