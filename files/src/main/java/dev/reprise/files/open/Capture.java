package dev.reprise.files.open;

import dev.reprise.files.os.Mappings;
import dev.reprise.files.os.Node;
import dev.reprise.files.undo.Journal;
import dev.reprise.files.watch.Watcher;
import dev.reprise.jvm.heap.HeapWriter;
import dev.reprise.jvm.stream.Output;
import dev.reprise.seam.RepriseException;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the shapes share while a checkpoint is taken. */
public final class Capture {
    private final Journal journal;
    private final Watcher watcher;
    private final Map<String, Integer> deleted = new HashMap<>();
    private WeakReference<@Nullable HeapWriter> current = new WeakReference<>(null);
    private Map<String, Fingerprint> lastPrints = Map.of();
    private Map<String, Fingerprint> prints = new HashMap<>();
    private final Set<Path> everMapped = new HashSet<>();
    private @Nullable Mappings mappings;
    private long mark;

    public Capture(Journal journal, Watcher watcher) {
        this.journal = journal;
        this.watcher = watcher;
    }

    static RepriseException failure(IOException cause) {
        return new RepriseException(
                "One of the program's files cannot be examined (" + cause + "). Make it readable.", cause);
    }

    /** Writes where the journal stands, and the files that the program appends to, be they closed just now. */
    public void write(HeapWriter heap) {
        try {
            begin(heap);
            heap.out().writeLong(mark);
            List<Path> appended = watcher.appended();
            for (Path path : appended) {
                if (Node.at(path).kind() == Node.Kind.FILE) {
                    heap.out().writeBoolean(true);
                    writeFingerprint(path, Fingerprint.Use.WRITE, heap);
                }
            }
            heap.out().writeBoolean(false);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    void writeFingerprint(Path path, Fingerprint.Use use, HeapWriter heap) throws IOException {
        begin(heap);
        String key = use.name() + path;
        Fingerprint print = prints.get(key);
        if (print == null) {
            // A write to mapped memory may leave the file's times as they are.
            boolean isReliable = use != Fingerprint.Use.UPDATE && !everMapped.contains(path);
            print = Fingerprint.take(path, use, isReliable ? lastPrints.get(key) : null);
            prints.put(key, print);
        }
        print.write(heap.out());
    }

    /** The content goes into the snapshot, once for all its descriptors. */
    void writeDeleted(Path link, HeapWriter heap) throws IOException {
        begin(heap);
        Node node = Node.behind(link);
        Output out = heap.out();
        Integer index = deleted.putIfAbsent(node.key(), deleted.size());
        out.writeCount(index != null ? index : deleted.size() - 1);
        if (index == null) {
            DeletedFile.save(deleted.size() - 1, link, node.size(), heap.sink());
        }
    }

    /** No hook sees writes to mapped memory, so the journal takes the bytes now. */
    void keepMapped(Path path, long offset, long bytes, HeapWriter heap) throws IOException {
        begin(heap);
        everMapped.add(path);
        journal.overwriting(path, offset, offset + bytes);
    }

    Mappings mappings(HeapWriter heap) throws IOException {
        begin(heap);
        if (mappings == null) {
            mappings = new Mappings();
        }
        return mappings;
    }

    /** The walk meets objects both before and after it asks the handlers, so whichever comes first begins. */
    private void begin(HeapWriter heap) throws IOException {
        if (!current.refersTo(heap)) {
            current = new WeakReference<>(heap);
            deleted.clear();
            mappings = null;
            lastPrints = prints;
            prints = new HashMap<>();
            mark = watcher.mark();
        }
    }
}
