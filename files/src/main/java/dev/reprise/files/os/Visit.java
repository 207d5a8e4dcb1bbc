package dev.reprise.files.os;

import dev.reprise.jvm.vm.Internals;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * A look at one of the program's files. Closing any descriptor of a file drops all the process's locks on it, so the
 * descriptor of a locked file stays open, for the next visit, until the program has let go.
 */
public final class Visit implements Content {
    private static final Class<?> LOCK_TABLE = Internals.jdkClass("sun.nio.ch.FileLockTable");
    private static final Map<String, Fd> PARKED = new HashMap<>();

    private final Fd fd;
    private final String key;

    public Visit(Path path) throws IOException {
        key = Node.behind(path).key();
        Fd parked;
        synchronized (PARKED) {
            parked = PARKED.remove(key);
        }
        fd = parked != null ? parked : Fd.open(path, Libc.O_RDONLY);
    }

    /** Makes a file or a directory durable. */
    public static void sync(Path path) throws IOException {
        try (Visit visit = new Visit(path)) {
            visit.fd.sync();
        }
    }

    @Override
    public byte[] read(long offset, int length) throws IOException {
        return fd.read(offset, length);
    }

    @Override
    public void close() throws IOException {
        synchronized (PARKED) {
            Set<String> locked = lockedFiles();
            if (locked.contains(key)) {
                // One that two visits at once displace stays open for good.
                PARKED.put(key, fd);
            } else {
                fd.close();
            }
            for (Iterator<Map.Entry<String, Fd>> all = PARKED.entrySet().iterator(); all.hasNext(); ) {
                Map.Entry<String, Fd> parked = all.next();
                if (!locked.contains(parked.getKey())) {
                    Fd idle = parked.getValue();
                    all.remove();
                    idle.close();
                }
            }
        }
    }

    private static Set<String> lockedFiles() {
        Set<String> keys = new HashSet<>();
        Map<?, ?> locks = (Map<?, ?>) Objects.requireNonNull(Internals.getStatic(LOCK_TABLE, "lockMap"));
        for (Object file : locks.keySet()) {
            keys.add(Node.key(field(file, "st_dev"), field(file, "st_ino")));
        }
        return keys;
    }

    private static long field(Object object, String name) {
        return Internals.UNSAFE.getLong(object, Internals.offset(object.getClass(), name));
    }
}
