package dev.reprise.agent.job;

import static dev.reprise.agent.os.Stderr.LOG;

import dev.reprise.agent.courier.Link;
import dev.reprise.agent.os.Posix;
import dev.reprise.agent.os.Task;
import dev.reprise.seam.RepriseException;
import dev.reprise.storage.DamagedSnapshotException;
import dev.reprise.storage.Snapshot;
import dev.reprise.storage.SnapshotName;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Turns this process into a job's JVM, set to restore the newest snapshot that is not known to be damaged. Most damage
 * shows only when that JVM reads the data; it then does the same for the snapshot before, or for the one that the
 * job's courier offers next.
 */
public final class Relaunch {
    private static final String SNAPSHOT = "reprise.restore.snapshot";
    private static final String OLDER = "reprise.restore.older";
    private static final String OVERRIDES = "reprise.restore.options";
    private static final String ATTEMPT = "reprise.restore.attempt";
    private static final String COURIER = "reprise.restore.courier";
    private static final String GUESS = "reprise.restore.guess";
    private static final int MOST_ATTEMPTS = 8;

    private final File jar;
    private final List<Path> snapshots;
    private final String overrides;
    private final int attempt;
    private final @Nullable Link courier;

    /** The snapshot is the store's newest, and the courier has yet to say that no level has a newer one. */
    private boolean isGuess;

    /**
     * @param snapshots absolute, in one directory, newest first
     * @param overrides options that replace the recorded ones
     */
    public Relaunch(File jar, List<Path> snapshots, String overrides) {
        this(jar, snapshots, overrides, 1, null, false);
    }

    /** For a courier that is searching the levels. */
    public static Relaunch withCourier(File jar, Path snapshot, String overrides, Link courier, boolean isGuess) {
        return new Relaunch(jar, List.of(snapshot), overrides, 1, courier, isGuess);
    }

    private Relaunch(
            File jar, List<Path> snapshots, String overrides, int attempt, @Nullable Link courier, boolean isGuess) {
        this.courier = courier;
        this.isGuess = isGuess;
        this.attempt = attempt;
        this.jar = jar;
        this.snapshots = snapshots;
        this.overrides = overrides;
    }

    /** What this JVM was started to restore, if anything. Leaves no property behind for the program to see. */
    public static @Nullable Relaunch ofThisJvm(File jar) {
        String first = System.clearProperty(SNAPSHOT);
        if (first == null) {
            return null;
        }
        List<Path> snapshots = new ArrayList<>(List.of(Path.of(first)));
        for (String name : System.clearProperty(OLDER).split("/", -1)) {
            if (!name.isEmpty()) {
                snapshots.add(Path.of(first).resolveSibling(name));
            }
        }
        String courier = System.clearProperty(COURIER);
        return new Relaunch(
                jar,
                snapshots,
                System.clearProperty(OVERRIDES),
                Integer.parseInt(System.clearProperty(ATTEMPT)),
                courier == null ? null : Link.parse(courier),
                Boolean.parseBoolean(System.clearProperty(GUESS)));
    }

    public @Nullable Link courier() {
        return courier;
    }

    /** The courier, if the snapshot's data is still arriving through it. */
    public @Nullable Link supply() {
        return SnapshotName.isPartial(String.valueOf(snapshots.get(0).getFileName())) ? courier : null;
    }

    /** What to restore instead, if the levels have something newer. Asks the courier once; JNA must have started. */
    public synchronized @Nullable Relaunch instead() {
        boolean isWrong = courier != null && isGuess && !courier.confirm(snapshots.get(0));
        isGuess = false;
        return isWrong ? couriersNext() : null;
    }

    private Relaunch couriersNext() {
        Link asked = Objects.requireNonNull(courier);
        return withCourier(jar, asked.next(), overrides, asked, false);
    }

    public Snapshot open() {
        return Snapshot.open(snapshots.get(0));
    }

    /** New snapshots go beside the restored one, wherever its directory has been moved. */
    public Options options(Snapshot snapshot) {
        Options recorded = recorded(snapshot).inDirectory(snapshot.path().resolveSibling("."));
        LevelOptions levels = recorded.levels()
                .restoredWith(Options.defaults().with(overrides).levels());
        Options options = recorded.with(overrides).withLevels(levels);
        levels.check(jar, options.dir());
        return options;
    }

    public static Options recorded(Snapshot snapshot) {
        return Options.defaults().with(Notes.one(snapshot.notes(), Notes.OPTIONS));
    }

    /** Known from the manifest, so that the driver can start before any region can be read. */
    public static boolean usesGpu(Snapshot snapshot) {
        return Boolean.parseBoolean(Notes.one(snapshot.notes(), Notes.USES_GPU));
    }

    /** Returns only by throwing. The task is the one that starts JNA. */
    public RepriseException exec(Task<?> jna) {
        Snapshot snapshot;
        try {
            snapshot = open();
        } catch (DamagedSnapshotException e) {
            return fallBack(e, jna).exec(jna);
        }
        Launch launch = Launch.of(snapshot.notes());
        launch.checkJar();
        StringBuilder older = new StringBuilder();
        for (Path path : snapshots.subList(1, snapshots.size())) {
            older.append(path.getFileName()).append('/');
        }
        List<String> command = new ArrayList<>(List.of(launch.availableJava()));
        command.addAll(launch.flags());
        command.addAll(Notes.all(snapshot.notes(), Notes.RESTORE_FLAGS));
        command.add("-D" + SNAPSHOT + "=" + snapshots.get(0));
        command.add("-D" + OLDER + "=" + older);
        command.add("-D" + OVERRIDES + "=" + overrides);
        command.add("-D" + ATTEMPT + "=" + attempt);
        if (courier != null) {
            command.add("-D" + COURIER + "=" + courier);
            command.add("-D" + GUESS + "=" + isGuess);
        }
        command.add("-javaagent:" + jar);
        command.addAll(launch.program());
        jna.join();
        // No other thread may be in the middle of a call to the courier.
        synchronized (courier != null ? courier : this) {
            return Posix.exec(
                    command,
                    launch.directory(),
                    launch.localeChanges(),
                    launch.encoding(),
                    courier != null ? courier.descriptor() : -1);
        }
    }

    public boolean mayTryAgain() {
        return attempt < MOST_ATTEMPTS;
    }

    /** The same snapshot, for a process whose memory is laid out differently. */
    public Relaunch again() {
        return new Relaunch(jar, snapshots, overrides, attempt + 1, courier, isGuess);
    }

    /** Says so, and moves on to the snapshot before. Throws if there is none. */
    public Relaunch fallBack(RepriseException damage, Task<?> jna) {
        if (courier != null) {
            jna.join();
            LOG.warn("{} Trying the next copy or snapshot.", damage.getMessage());
            Relaunch newer = instead();
            return newer != null ? newer : couriersNext();
        } else if (snapshots.size() == 1) {
            throw new RepriseException(
                    damage.getMessage() + " There is no earlier snapshot to fall back to here.", damage);
        }
        LOG.warn("{} Falling back to the snapshot before it: {}", damage.getMessage(), snapshots.get(1));
        return new Relaunch(jar, snapshots.subList(1, snapshots.size()), overrides);
    }
}
