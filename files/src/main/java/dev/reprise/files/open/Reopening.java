package dev.reprise.files.open;

import dev.reprise.files.os.Fd;
import dev.reprise.files.undo.Journal;
import dev.reprise.files.undo.Rollback;
import dev.reprise.files.watch.Watcher;
import dev.reprise.jvm.Refusal;
import dev.reprise.jvm.heap.HeapReader;
import dev.reprise.seam.RegionSource;
import dev.reprise.seam.RepriseException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Collects what a restore has to do to files while the heap is read, and does it at the end: all checks first. */
public final class Reopening {
    /** Something to open, map or lock again. */
    interface Step {
        /** Adds why it will fail, by the file concerned. It changes none of the program's files. */
        default void check(Rollback rollback, Map<Path, String> obstacles) throws IOException {}

        void run() throws IOException;
    }

    private final Journal journal;
    private final Watcher watcher;
    private final List<Fingerprint> prints = new ArrayList<>();
    private final List<Step> steps = new ArrayList<>();
    private final List<Step> lastSteps = new ArrayList<>();
    private final Map<Integer, Fd> deleted = new HashMap<>();
    private final Map<Object, Path> paths = new HashMap<>();
    private long mark = Long.MAX_VALUE;

    public Reopening(Journal journal, Watcher watcher) {
        this.journal = journal;
        this.watcher = watcher;
    }

    static RepriseException failure(IOException cause) {
        return new RepriseException(
                "The program's files cannot be put back (" + cause + "). Mend that, and restore again.", cause);
    }

    static void checkAccess(Path path, boolean reads, boolean writes, Rollback rollback, Map<Path, String> obstacles) {
        if (!rollback.concerns(path) && ((reads && !Files.isReadable(path)) || (writes && !Files.isWritable(path)))) {
            obstacles.putIfAbsent(
                    path,
                    "The program had " + path
                            + " open, which is missing or closed to this user. Put it back as it was.");
        }
    }

    /** Reads what {@link Capture#write} wrote. */
    public void read(HeapReader heap) {
        mark = heap.in().readLong();
        while (heap.in().readBoolean()) {
            watcher.noteAppended(readFingerprint(heap));
        }
    }

    /** Returns the file's path. */
    Path readFingerprint(HeapReader heap) {
        Fingerprint print = Fingerprint.read(heap.in());
        prints.add(print);
        return print.path();
    }

    /** Returns a path that reaches the file until the steps have run. */
    Path deleted(int index, RegionSource source) throws IOException {
        Fd file = deleted.get(index);
        if (file == null) {
            file = DeletedFile.restore(index, source, journal.directory());
            deleted.put(index, file);
        }
        return file.link();
    }

    Journal journal() {
        return journal;
    }

    void add(Step step) {
        steps.add(step);
    }

    /** For locks, which the closing of any descriptor of their file would drop. */
    void addLast(Step step) {
        lastSteps.add(step);
    }

    /** Where each descriptor that is to be opened has its file. */
    Map<Object, Path> paths() {
        return paths;
    }

    public void run(Path undoDirectory, Consumer<String> tell) {
        try {
            Rollback rollback = new Rollback(undoDirectory, mark);
            check(rollback);
            String report = rollback.run(journal);
            if (report != null) {
                tell.accept(report);
            }
            watcher.mark();
            for (Step step : steps) {
                step.run();
            }
            for (Fd file : deleted.values()) {
                file.close();
            }
            for (Step step : lastSteps) {
                step.run();
            }
        } catch (IOException e) {
            throw failure(e);
        }
        // They would keep the program's objects alive.
        steps.clear();
        lastSteps.clear();
        paths.clear();
    }

    private void check(Rollback rollback) throws IOException {
        for (Fingerprint print : prints) {
            if (print.use() != Fingerprint.Use.READ) {
                rollback.cut(print.path(), print.size());
            }
        }
        Map<Path, String> obstacles = new TreeMap<>(rollback.obstacles());
        for (Fingerprint print : prints) {
            String obstacle = print.obstacle(rollback);
            if (obstacle != null) {
                obstacles.putIfAbsent(print.path(), obstacle);
            }
        }
        for (List<Step> some : List.of(steps, lastSteps)) {
            for (Step step : some) {
                step.check(rollback, obstacles);
            }
        }
        Set<Path> compared = new HashSet<>();
        for (Fingerprint print : prints) {
            compared.add(print.path());
        }
        journal.recent.check(path -> rollback.concerns(path) || compared.contains(path));
        Refusal.ifAny(new ArrayList<>(obstacles.values()));
    }
}
