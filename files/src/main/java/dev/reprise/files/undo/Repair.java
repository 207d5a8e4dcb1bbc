package dev.reprise.files.undo;

import dev.reprise.files.os.Fd;
import dev.reprise.files.os.Libc;
import dev.reprise.files.os.Node;
import dev.reprise.files.os.Private;
import java.io.IOException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Carries out a rollback's plan. Each step is journaled first, so a crash in the middle loses nothing. */
final class Repair {
    private static final int OWNER_READ_WRITE = 0600;

    private final NavigableMap<Path, Former> plan;
    private final Journal journal;
    private final SetAside aside;
    private final Map<Path, Path> parked = new HashMap<>();
    private final Set<Path> changed = new HashSet<>();

    Repair(NavigableMap<Path, Former> plan, Journal journal, long mark) {
        this.plan = plan;
        this.journal = journal;
        aside = new SetAside(journal.store(), mark);
    }

    @Nullable
    String run() throws IOException {
        for (var planned : plan.entrySet()) {
            park(planned.getKey(), planned.getValue().source);
        }
        for (var planned : plan.descendingMap().entrySet()) {
            clear(planned.getKey(), planned.getValue());
        }
        for (var planned : plan.entrySet()) {
            make(planned.getKey(), planned.getValue());
        }
        if (changed.isEmpty()) {
            return null;
        }
        Path place = aside.directory();
        return "rolled back " + (changed.size() == 1 ? changed.iterator().next() : changed.size() + " files")
                + (place == null ? "" : "; what was written after the checkpoint is in " + place);
    }

    /** Files that go back to other names may need each other's, so all leave before any arrives. */
    private void park(Path path, @Nullable Path source) throws IOException {
        if (source == null || source.equals(path)) {
            return;
        }
        Path directory = Private.parent(source);
        for (Path above = directory; above != null; above = above.getParent()) {
            Former former = plan.get(above);
            if (former != null && former.state.type() != Note.Type.DIRECTORY) {
                directory = Private.parent(above);
            }
        }
        Path place;
        int number = parked.size();
        do {
            place = directory.resolve(".reprise-moving-" + number++);
        } while (plan.containsKey(place) || Files.exists(place, LinkOption.NOFOLLOW_LINKS));
        move(source, place);
        parked.put(path, place);
    }

    private void move(Path from, Path to) throws IOException {
        journal.renaming(from, to);
        Files.move(from, to);
    }

    private void clear(Path path, Former former) throws IOException {
        Note now = Note.of(path, Node.at(path));
        boolean stays = former.isFile()
                ? path.equals(former.source)
                : now.type() == former.state.type() && now.other().equals(former.state.other());
        if (stays || now.type() == Note.Type.ABSENT) {
            return;
        }
        journal.removing(path);
        try {
            if (now.type() == Note.Type.DIRECTORY) {
                Files.delete(path);
            } else {
                aside.take(path);
            }
            changed.add(path);
        } catch (DirectoryNotEmptyException e) {
            // What is left in it is not the program's.
        }
    }

    private void make(Path path, Former former) throws IOException {
        if (former.state.type() == Note.Type.ABSENT) {
            return;
        } else if (!Files.exists(path, LinkOption.NOFOLLOW_LINKS)) {
            changed.add(path);
            Files.createDirectories(Private.parent(path));
            create(path, former.state);
        }
        if (former.isFile()) {
            refill(path, former);
        }
    }

    private void create(Path path, Note state) throws IOException {
        Path waiting = parked.get(path);
        if (waiting != null) {
            move(waiting, path);
            return;
        }
        journal.extending(path);
        switch (state.type()) {
            case DIRECTORY -> permit(Files.createDirectory(path), state.permissions());
            case LINK -> Files.createSymbolicLink(path, Path.of(state.other()));
            default -> Fd.open(path, Libc.O_WRONLY | Libc.O_CREAT | Libc.O_EXCL).close();
        }
    }

    private void refill(Path path, Former former) throws IOException {
        long size = Node.at(path).size();
        if (size != former.length() || !former.blocks.isEmpty()) {
            if (!Files.isWritable(path)) {
                permit(path, former.state.permissions() | OWNER_READ_WRITE);
            }
            try (Fd file = Fd.open(path, Libc.O_RDWR)) {
                setAsideDifferences(path, former, file, size);
                writeBack(path, former, file, size);
            }
        }
        if (changed.contains(path)) {
            permit(path, former.state.permissions());
            try {
                Files.setLastModifiedTime(path, FileTime.from(former.state.modified(), TimeUnit.NANOSECONDS));
            } catch (IOException e) {
                // Only a file's owner may, and the content is right.
            }
        }
    }

    /** Leaves in the plan only the blocks that must be written. */
    private void setAsideDifferences(Path path, Former former, Fd file, long size) throws IOException {
        for (var blocks = former.blocks.entrySet().iterator(); blocks.hasNext(); ) {
            var block = blocks.next();
            long start = Note.startOf(block.getKey());
            byte[] wanted = dataOf(block.getKey(), block.getValue(), former);
            byte[] present = file.read(start, wanted.length);
            if (Arrays.equals(wanted, present)) {
                blocks.remove();
            } else {
                aside.copy(path, start, present);
            }
        }
        for (long at = former.length(); at < size; at += Note.BLOCK_BYTES) {
            aside.copy(path, at, file.read(at, Note.bytesIn(0, size - at)));
        }
        aside.finishFile();
    }

    private void writeBack(Path path, Former former, Fd file, long size) throws IOException {
        for (var block : former.blocks.entrySet()) {
            long start = Note.startOf(block.getKey());
            journal.overwriting(path, start, start + Note.BLOCK_BYTES);
            file.write(start, dataOf(block.getKey(), block.getValue(), former));
            changed.add(path);
        }
        if (size > former.length()) {
            journal.overwriting(path, former.length(), Long.MAX_VALUE);
            file.truncate(former.length());
            changed.add(path);
        }
    }

    private static byte[] dataOf(int index, UndoFile.Entry block, Former former) throws IOException {
        return Arrays.copyOf(block.data(), Math.min(block.dataBytes(), Note.bytesIn(index, former.length())));
    }

    private static void permit(Path path, int permissions) throws IOException {
        if (Node.at(path).permissions() != permissions) {
            Files.setAttribute(path, "unix:mode", permissions);
        }
    }
}
