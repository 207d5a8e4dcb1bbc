package dev.reprise.files.watch;

import dev.reprise.files.os.Fd;
import dev.reprise.files.os.Libc;
import dev.reprise.files.os.Node;
import dev.reprise.files.undo.Journal;
import dev.reprise.files.watch.Writers.Writer;
import dev.reprise.hooks.FileCalls;
import dev.reprise.jvm.program.Program;
import dev.reprise.jvm.vm.Internals;
import java.io.FileDescriptor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Hears from the hooks, on the thread that is about to change a file, and passes the program's changes on. */
public final class Watcher implements FileCalls.Listener {
    private static final int MOST_APPENDED = 256;
    private static final int RANDOM_READ_ONLY = 1;
    private static final int MAP_READ_WRITE = 1;
    private static final int IOVEC_BYTES = 16;
    private static final long AT_POSITION = -1;

    private final Event[] events = Event.values();
    private final Journal journal;
    private final Caller caller;
    private final Writers writers = new Writers();
    private final Set<Path> appended = new LinkedHashSet<>();

    public Watcher(Program program, Journal journal) {
        this.journal = journal;
        caller = new Caller(program);
    }

    public void start() {
        // Class loading seeks in jars, so a seek must find all the classes that it needs loaded.
        FileDescriptor none = new FileDescriptor();
        writers.put(1, new Writer(none, null));
        seeking(none, 0);
        FileCalls.listen(this);
    }

    /** Begins a new stretch of the journal, while the program stands still. Returns as {@link Journal#mark} does. */
    public long mark() throws IOException {
        writers.forget();
        return journal.mark();
    }

    /** The files that the program has last opened for appending. */
    public List<Path> appended() {
        synchronized (appended) {
            return new ArrayList<>(appended);
        }
    }

    public void noteAppended(Path path) {
        synchronized (appended) {
            appended.remove(path);
            appended.add(path);
            if (appended.size() > MOST_APPENDED) {
                appended.remove(appended.iterator().next());
            }
        }
    }

    @Override
    public void before(int number, Object a, Object b, long w, long x, long y, long z) throws IOException {
        Event event = events[number];
        if (event == Event.SEEK) {
            seeking((FileDescriptor) a, w);
            return;
        }
        try {
            if (a instanceof FileDescriptor descriptor) {
                changing(event, descriptor, w, x, y);
            } else if (event == Event.OPEN_STREAM) {
                opening(a, 0, 0, Libc.O_WRONLY | Libc.O_CREAT | (w != 0 ? Libc.O_APPEND : Libc.O_TRUNC));
            } else if (event == Event.OPEN_RANDOM) {
                opening(a, 0, 0, (w & RANDOM_READ_ONLY) != 0 ? Libc.O_RDONLY : Libc.O_RDWR | Libc.O_CREAT);
            } else if (event == Event.OPEN) {
                opening(null, w, x, (int) y);
            } else if (!Thread.holdsLock(journal)) {
                naming(event, Names.entry(Names.given(a, w, x)), b, y, z);
            }
        } catch (IOException | RuntimeException e) {
            journal.failed(e);
        }
        if (event == Event.SET_LENGTH) {
            Fd.of((FileDescriptor) a).setLength(w);
        }
    }

    private void seeking(FileDescriptor descriptor, long offset) {
        Writer writer = writers.find(descriptor);
        if (writer != null && offset >= 0 && offset < writer.freeFrom) {
            writer.isPastKept = false;
        }
    }

    private void changing(Event event, FileDescriptor descriptor, long w, long x, long y) throws IOException {
        if (Fd.numberOf(descriptor) <= Fd.LAST_STANDARD || (event == Event.MAP && y != MAP_READ_WRITE)) {
            return;
        }
        Writer writer = writers.find(descriptor);
        if (writer == null) {
            writer = meet(descriptor);
        }
        if (writer == null || writer.freeFrom == 0) {
            return;
        } else if (event == Event.WRITE) {
            writing(writer, descriptor, AT_POSITION, w);
        } else if (event == Event.WRITE_VECTOR) {
            writing(writer, descriptor, AT_POSITION, vectorBytes(w, x));
        } else if (event == Event.WRITE_AT || event == Event.MAP) {
            writing(writer, descriptor, x, w);
        } else if (w >= 0) {
            writing(writer, descriptor, w, Long.MAX_VALUE);
            writer.isPastKept = false;
        }
    }

    private void writing(Writer writer, FileDescriptor descriptor, long offset, long bytes) throws IOException {
        if (writer.path == null || (offset == AT_POSITION && writer.isPastKept)) {
            return;
        }
        long from = offset;
        if (offset == AT_POSITION) {
            Fd fd = Fd.of(descriptor);
            from = fd.position();
            writer.isPastKept = from >= writer.freeFrom || (fd.flags() & Libc.O_APPEND) != 0;
            if (writer.isPastKept) {
                return;
            }
        }
        if (from < writer.freeFrom) {
            writer.freeFrom = journal.overwriting(writer.path, from, from + Math.min(bytes, Long.MAX_VALUE - from));
        }
    }

    /** Null if the call is not the program's, though the next on this descriptor may be. */
    private @Nullable Writer meet(FileDescriptor descriptor) throws IOException {
        Fd fd = Fd.of(descriptor);
        Path path = fd.target();
        boolean isWatched = journal.knows(path)
                || (isJournaled(path) && Node.behind(fd.link()).links() > 0);
        if (isWatched && !journal.knows(path) && !caller.isProgram()) {
            return null;
        }
        Writer writer = new Writer(descriptor, isWatched ? path : null);
        writer.freeFrom = isWatched ? journal.extending(path) : 0;
        writers.put(Fd.numberOf(descriptor), writer);
        return writer;
    }

    private void opening(@Nullable Object name, long directory, long address, int flags) throws IOException {
        if ((flags & Libc.O_ACCMODE) == Libc.O_RDONLY || Thread.holdsLock(journal)) {
            return;
        }
        Path given = Names.given(name, directory, address);
        if ((flags & Libc.O_EXCL) != 0) {
            naming(Event.CREATE, Names.entry(given), null, 0, 0);
            return;
        }
        Path path = Names.file(given);
        if (path == null || !isProgramsToChange(path)) {
            return;
        } else if ((flags & Libc.O_TRUNC) != 0) {
            journal.removing(path);
        } else {
            journal.extending(path);
        }
        if ((flags & Libc.O_APPEND) != 0) {
            noteAppended(path);
        } else if ((flags & Libc.O_TRUNC) != 0) {
            synchronized (appended) {
                appended.remove(path);
            }
        }
    }

    private void naming(Event event, @Nullable Path path, @Nullable Object other, long directory, long address)
            throws IOException {
        if (path == null || Files.exists(path, LinkOption.NOFOLLOW_LINKS) == (event == Event.CREATE)) {
            return;
        } else if (!isProgramsToChange(path)) {
            return;
        } else if (event == Event.CREATE) {
            journal.extending(path);
            return;
        }
        Path to = event == Event.RENAME ? Names.entry(Names.given(other, directory, address)) : null;
        if (event == Event.REMOVE) {
            journal.removing(path);
        } else if (to != null) {
            journal.renaming(path, to);
        }
        writers.forget();
    }

    private boolean isProgramsToChange(Path path) throws IOException {
        return journal.knows(path) || (isJournaled(path) && caller.isProgram());
    }

    /** Standard output is not rolled back, under whatever name it is opened. */
    private boolean isJournaled(Path path) throws IOException {
        if (!path.isAbsolute() || Node.isSynthetic(path) || path.startsWith(journal.directory())) {
            return false;
        }
        Node node = Node.at(path);
        return node.kind() != Node.Kind.DEVICE && node.kind() != Node.Kind.OTHER && node.standardOutput() == 0;
    }

    private static long vectorBytes(long address, long length) {
        long bytes = 0;
        for (int i = 0; i < length; i++) {
            bytes += Internals.UNSAFE.getLong(address + (long) i * IOVEC_BYTES + Long.BYTES);
        }
        return bytes;
    }
}
