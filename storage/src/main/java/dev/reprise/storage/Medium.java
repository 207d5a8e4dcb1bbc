package dev.reprise.storage;

import java.nio.file.Path;

/** What a snapshot is kept on, and the pipeline's settings for it. */
enum Medium {
    /** tmpfs: the processors are the limit, and storing a byte is quicker than compressing it. */
    MEMORY(1, 1 << 20),
    /** The device is the limit: each worker keeps one request in its queue. */
    DISK(8, 2 << 20);

    private static final int MOST_WORKERS = 16;
    private static final long TMPFS_MAGIC = 0x01021994;

    /** The most that one call uses. */
    final int workers;

    /** The same, while the program runs. */
    final int workersBeside;

    /** What a worker moves at a time. With less, workers contend in the driver; with more, two overflow a core's cache. */
    final int batchBytes;

    Medium(int fewest, int batchBytes) {
        this.batchBytes = batchBytes;
        workers = Math.max(fewest, Math.min(cores(), MOST_WORKERS));
        workersBeside = Math.max(fewest, Math.min(cores() - 1, MOST_WORKERS));
    }

    static Medium of(Path directory) {
        long[] statfs = new long[16];
        Libc.statfs(Libc.string(directory), statfs);
        return statfs[0] == TMPFS_MAGIC ? MEMORY : DISK;
    }

    /** How many more bytes a directory on it can take. */
    long room(Path directory) {
        return Math.min(directory.toFile().getUsableSpace(), this == MEMORY ? HostMemory.available() : Long.MAX_VALUE);
    }

    private static int cores() {
        return Runtime.getRuntime().availableProcessors();
    }
}
