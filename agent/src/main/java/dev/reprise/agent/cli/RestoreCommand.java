package dev.reprise.agent.cli;

import static dev.reprise.agent.os.Stderr.LOG;

import dev.reprise.agent.courier.Link;
import dev.reprise.agent.job.Launch;
import dev.reprise.agent.job.LevelOptions;
import dev.reprise.agent.job.Options;
import dev.reprise.agent.job.Relaunch;
import dev.reprise.agent.os.Task;
import dev.reprise.seam.RepriseException;
import dev.reprise.storage.DamagedSnapshotException;
import dev.reprise.storage.Failures;
import dev.reprise.storage.Snapshot;
import dev.reprise.storage.SnapshotName;
import dev.reprise.storage.StoreLock;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.ParseException;
import org.jspecify.annotations.Nullable;

/** {@code restore PATH}: decides where to look for a snapshot, and becomes the job. */
final class RestoreCommand {
    /** Each stands for the option of its name. */
    private static final List<String> LEVEL_FLAGS =
            List.of(LevelOptions.PARTNERS, LevelOptions.GLOBAL, LevelOptions.SECRET_FILE);

    static final List<String> FLAGS =
            List.of("options", "job", LevelOptions.PARTNERS, LevelOptions.GLOBAL, LevelOptions.SECRET_FILE);

    private static final Map<String, String> NO_LEVELS =
            Map.of(LevelOptions.PARTNERS, LevelOptions.OFF, LevelOptions.GLOBAL, LevelOptions.OFF);

    private final File jar;
    private final Task<?> jna;
    private final Path path;
    private final String overrides;

    /** If the path is one of a store's snapshots. */
    private final @Nullable SnapshotName named;

    /** Empty for the one that the path leads to. */
    private final String job;

    RestoreCommand(File jar, Task<?> jna, Path path, CommandLine line) throws ParseException {
        this.jar = jar;
        this.jna = jna;
        this.path = path;
        overrides = overrides(line);
        named = SnapshotName.parse(String.valueOf(path.getFileName()));
        job = line.hasOption("job")
                ? line.getOptionValue("job").strip().toLowerCase(Locale.ROOT)
                : named == null ? "" : named.job();
        if (line.hasOption("job") && (named != null || !SnapshotName.isJob(job))) {
            throw new ParseException(
                    "--job takes the 12 digits and letters that end a snapshot's name, and goes with a directory of snapshots.");
        }
    }

    /** Checks them now, and pins a directory before the working directory changes. */
    private static String overrides(CommandLine line) {
        List<String> texts =
                new ArrayList<>(line.hasOption("options") ? List.of(line.getOptionValues("options")) : List.of());
        for (String flag : LEVEL_FLAGS) {
            if (line.hasOption(flag)) {
                texts.add(" " + Options.join(Map.of(flag, line.getOptionValue(flag))));
            }
        }
        return texts.isEmpty() ? "" : Options.portable(String.join(" ,", texts));
    }

    /** Returns only by throwing. */
    RepriseException run() {
        LevelOptions given = Options.defaults().with(overrides).levels();
        List<Path> own;
        try {
            own = Snapshot.find(path, job);
        } catch (RepriseException e) {
            if (!given.isAny()) {
                throw new RepriseException(
                        e.getMessage() + " If the job had other levels, name them with --partners or --global.", e);
            }
            own = List.of();
        }
        Snapshot newest = firstThatOpens(own);
        LevelOptions levels =
                (newest == null ? LevelOptions.NONE : Relaunch.recorded(newest).levels()).overriddenBy(given);
        boolean isRenamed = named == null && own.equals(List.of(path));
        if (isRenamed && levels.isAny() && !given.isAny()) {
            // The job that it came from may be running, and this one would take its copies over.
            LOG.info(
                    "an export does not go back to its job's other levels. To copy this run's snapshots, add --partners or --global.");
            return new Relaunch(jar, own, Options.amend(overrides, NO_LEVELS)).exec(jna);
        } else if (!levels.isAny() || isRenamed) {
            return new Relaunch(jar, own, overrides).exec(jna);
        }
        try {
            levels.checkNode(jar);
        } catch (RepriseException e) {
            throw given.isAny()
                    ? e
                    : new RepriseException(
                            e.getMessage() + "\nTo go on without other levels, add --partners off --global off.", e);
        }
        return fromAnyLevel(levels, newest);
    }

    private RepriseException fromAnyLevel(LevelOptions levels, @Nullable Snapshot newest) {
        Path store = named == null ? path : path.resolveSibling(".");
        // Without a snapshot, the courier is about to write there.
        try (StoreLock heldUntilTheExec = newest == null ? StoreLock.take(store) : null) {
            jna.join();
            Link courier = Link.start(Launch.thisJava(), jar, Launch.thisEncoding());
            courier.setUp(levels);
            courier.find(store, job, named == null ? 0 : named.number());
            // Mostly the store's own snapshot is the newest, so its restore need not wait for the levels to say so.
            Path first = newest != null ? newest.path() : courier.next();
            return Relaunch.withCourier(jar, first, overrides, courier, newest != null)
                    .exec(jna);
        } catch (IOException e) {
            throw Failures.cannot("unlock", store, e);
        }
    }

    private static @Nullable Snapshot firstThatOpens(List<Path> snapshots) {
        for (Path snapshot : snapshots) {
            try {
                return Snapshot.open(snapshot);
            } catch (DamagedSnapshotException reportedWhenItsTurnComes) {
                // The one before has the options too.
            }
        }
        return null;
    }
}
