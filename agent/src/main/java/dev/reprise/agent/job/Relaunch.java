package dev.reprise.agent.job;

import static dev.reprise.agent.os.Stderr.LOG;

import dev.reprise.agent.os.Posix;
import dev.reprise.agent.os.Task;
import dev.reprise.seam.RepriseException;
import dev.reprise.storage.DamagedSnapshotException;
import dev.reprise.storage.Snapshot;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Turns this process into a job's JVM, set to restore the newest snapshot that is not known to be damaged. Most damage
 * shows only when that JVM reads the data; it then does the same for the snapshot before.
 */
public final class Relaunch {
    private static final String SNAPSHOT = "reprise.restore.snapshot";
    private static final String OLDER = "reprise.restore.older";
    private static final String OVERRIDES = "reprise.restore.options";
    private static final String ATTEMPT = "reprise.restore.attempt";
    private static final int MOST_ATTEMPTS = 8;

    private final File jar;
    private final List<Path> snapshots;
    private final String overrides;
    private final int attempt;

    /**
     * @param snapshots absolute, in one directory, newest first
     * @param overrides options that replace the recorded ones
     */
    public Relaunch(File jar, List<Path> snapshots, String overrides) {
        this(jar, snapshots, overrides, 1);
    }

    private Relaunch(File jar, List<Path> snapshots, String overrides, int attempt) {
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
        return new Relaunch(
                jar, snapshots, System.clearProperty(OVERRIDES), Integer.parseInt(System.clearProperty(ATTEMPT)));
    }

    public Snapshot open() {
        return Snapshot.open(snapshots.get(0));
    }

    /** New snapshots go beside the restored one, wherever its directory has been moved. */
    public Options options(Snapshot snapshot) {
        return Options.defaults()
                .with(Notes.one(snapshot.notes(), Notes.OPTIONS))
                .inDirectory(snapshot.path().resolveSibling("."))
                .with(overrides);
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
            return fallBack(e).exec(jna);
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
        command.add("-javaagent:" + jar);
        command.addAll(launch.program());
        jna.join();
        return Posix.exec(command, launch.directory(), launch.localeChanges(), launch.encoding());
    }

    public boolean mayTryAgain() {
        return attempt < MOST_ATTEMPTS;
    }

    /** The same snapshot, for a process whose memory is laid out differently. */
    public Relaunch again() {
        return new Relaunch(jar, snapshots, overrides, attempt + 1);
    }

    /** Says so, and moves on to the snapshot before. Throws if there is none. */
    public Relaunch fallBack(DamagedSnapshotException damage) {
        if (snapshots.size() == 1) {
            throw new RepriseException(
                    damage.getMessage() + " There is no earlier snapshot to fall back to here.", damage);
        }
        LOG.warn("{} Falling back to the snapshot before it: {}", damage.getMessage(), snapshots.get(1));
        return new Relaunch(jar, snapshots.subList(1, snapshots.size()), overrides);
    }
}
