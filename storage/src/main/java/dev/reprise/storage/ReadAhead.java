package dev.reprise.storage;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** Brings the starts of a snapshot's files from a disk into the page cache, while a restore has nowhere to put them. */
final class ReadAhead {
    /** About what a quick disk reads while CUDA starts. */
    private static final long MOST_BYTES = 2L << 30;

    private final AtomicLong left = new AtomicLong(MOST_BYTES);

    /** Returns once it is done or stopped. */
    void run(Collection<DataFile> files, Pipeline<?> pipeline) throws IOException {
        List<Crew.Task> tasks = new ArrayList<>();
        for (DataFile file : files) {
            tasks.add(() -> read(file));
        }
        pipeline.runAll(Crew.shared(tasks, Medium.DISK.workers));
    }

    void stop() {
        left.set(0);
    }

    private void read(DataFile file) throws IOException {
        int bytes = Medium.DISK.batchBytes;
        if (left.get() > 0) {
            try (Staging buffer = new Staging(bytes)) {
                for (int done = bytes; done == bytes && left.get() > 0; left.addAndGet(-done)) {
                    done = file.cacheNext(buffer.address, bytes);
                }
            }
        }
    }
}
