package dev.reprise.files.undo;

import dev.reprise.files.os.Node;
import dev.reprise.files.os.Private;
import dev.reprise.files.os.Visit;
import dev.reprise.seam.RepriseException;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.LongSupplier;

/**
 * Is told of each change to a file beforehand, and notes what it takes to undo it, unless that has been noted since the
 * last checkpoint. Paths are absolute, with no symbolic link among their directories.
 */
public final class Journal {
    private static final int MOST_IDLE_PATHS = 4096;

    /** How much of a path's former state the journal holds. */
    private static final class Noted {
        final long length;
        final BitSet blocks = new BitSet();

        Noted(long length) {
            this.length = length;
        }

        boolean isWhole() {
            return Note.startOf(blocks.nextClearBit(0)) >= length;
        }
    }

    public final RecentFiles recent;

    private final Path directory;
    private final LongSupplier lastNumber;
    private final Consumer<String> warn;
    private Map<Path, Noted> noted = new HashMap<>();
    private Unsynced sinceCapture = new Unsynced();
    private Unsynced beforeCapture = new Unsynced();
    private Recorder recorder;
    private boolean keepsBytes = true;

    /**
     * @param directory directly in the store
     * @param lastNumber the highest number of any snapshot of the job, be it one that is being written
     */
    public Journal(Path directory, LongSupplier lastNumber, RecentFiles recent, Consumer<String> warn) {
        this.recent = recent;
        this.directory = directory;
        this.lastNumber = lastNumber;
        this.warn = warn;
        recorder = new Recorder(directory, 0);
    }

    public Path directory() {
        return directory;
    }

    public Path store() {
        return Private.parent(directory);
    }

    /** The files' present state is one that a restore may want back. Returns the number to roll back to for it. */
    public long mark() throws IOException {
        long number = lastNumber.getAsLong();
        synchronized (this) {
            Recorder last = recorder;
            recorder = new Recorder(directory, number);
            noted = new HashMap<>();
            keepsBytes = true;
            beforeCapture.addAll(sinceCapture);
            sinceCapture = new Unsynced();
            last.close();
            recent.mark();
        }
        return number;
    }

    /** A rollback is journaled too, for the sake of later snapshots. If there is none, nothing wants its bytes. */
    void markForRollback(long number) throws IOException {
        boolean isNewest = mark() == number;
        synchronized (this) {
            keepsBytes = !isNewest;
        }
    }

    /** Flushes what the program wrote before the last mark. It may be running. */
    public void makeDurable() {
        Unsynced all = new Unsynced();
        synchronized (this) {
            all.addAll(beforeCapture);
            all.addAll(sinceCapture);
        }
        try {
            all.sync();
        } catch (IOException e) {
            throw new RepriseException(
                    "The program's files cannot be flushed to disk (" + e.getMessage() + "). Check that disk.", e);
        }
        synchronized (this) {
            beforeCapture = new Unsynced();
        }
    }

    public synchronized boolean knows(Path path) {
        return noted.containsKey(path);
    }

    /** Before the path is created or appended to. Returns the offset from which writes need no further note. */
    public synchronized long extending(Path path) throws IOException {
        return overwriting(path, 0, 0);
    }

    /** Before the path is deleted or replaced. */
    public synchronized void removing(Path path) throws IOException {
        overwriting(path, 0, Long.MAX_VALUE);
    }

    /** Before the bytes between the offsets change or go. Returns as {@link #extending} does. */
    public synchronized long overwriting(Path path, long from, long to) throws IOException {
        Noted known = keep(path, from, to);
        recorder.flush();
        return known.isWhole() ? 0 : known.length;
    }

    public synchronized void renaming(Path from, Path to) throws IOException {
        if (!to.startsWith(from) && !from.startsWith(to)) {
            noteRename(from, to);
            recorder.flush();
        }
    }

    /** A change could not be noted. It goes ahead all the same, as the job comes first. */
    public synchronized void failed(Throwable cause) {
        if (!recorder.isOn()) {
            return;
        }
        String consequence = "will be refused";
        try {
            recorder.lose();
        } catch (IOException e) {
            consequence = "would leave the program's files ahead of it";
        }
        warn.accept("Reprise cannot note a change to the program's files in " + directory + " (" + cause
                + "). A restore of any snapshot so far " + consequence + ". Mend that, and take a checkpoint.");
    }

    /** The content stays on the disk under its new name, so it need not be copied. */
    private void noteRename(Path from, Path to) throws IOException {
        Node source = Node.at(from);
        if (source.kind() == Node.Kind.ABSENT) {
            return;
        }
        keep(to, 0, Long.MAX_VALUE);
        if (source.kind() == Node.Kind.DIRECTORY) {
            keep(from, 0, 0);
            try (DirectoryStream<Path> entries = Files.newDirectoryStream(from)) {
                for (Path entry : entries) {
                    noteRename(entry, to.resolve(entry.getFileName()));
                }
            }
        } else if (!keep(from, 0, 0).isWhole()) {
            recorder.add(Note.rename(from, to));
            noted.remove(from);
            noted.remove(to);
        }
    }

    private Noted keep(Path path, long from, long to) throws IOException {
        Noted known = noted.get(path);
        if (known == null) {
            known = noteState(path);
        }
        long end = Math.min(to, known.length);
        if (from >= end || !keepsBytes || !recorder.isOn()) {
            return known;
        }
        int block = known.blocks.nextClearBit((int) (from / Note.BLOCK_BYTES));
        if (Note.startOf(block) < end) {
            try (Visit file = new Visit(path)) {
                for (; Note.startOf(block) < end; block = known.blocks.nextClearBit(block)) {
                    recorder.add(
                            Note.block(path, block), file.read(Note.startOf(block), Note.bytesIn(block, known.length)));
                    known.blocks.set(block);
                }
            }
        }
        return known;
    }

    private Noted noteState(Path path) throws IOException {
        sinceCapture.add(path);
        recent.add(path);
        long length = 0;
        if (recorder.isOn()) {
            Node node = Node.at(path);
            if (node.kind() != Node.Kind.DEVICE && node.kind() != Node.Kind.OTHER) {
                recorder.add(Note.of(path, node));
            }
            length = node.kind() == Node.Kind.FILE ? node.size() : 0;
        } else if (noted.size() > MOST_IDLE_PATHS) {
            noted.clear();
        }
        Noted known = new Noted(length);
        noted.put(path, known);
        return known;
    }
}
