package dev.reprise.storage;

import java.nio.file.Path;

/** What a snapshot is kept on, and the pipeline's settings for it. */
enum Medium {
    /** tmpfs: the processors are the limit, and storing a byte is quicker than compressing it. */
    MEMORY(Math.min(cores(), 16)),
    /** The device is the limit: each worker keeps one request in its queue. */
    DISK(Math.max(8, Math.min(cores(), 16)));

    private static final long TMPFS_MAGIC = 0x01021994;

    /** The most that one call uses. */
    final int workers;

    Medium(int workers) {
        this.workers = workers;
    }

    static Medium of(Path directory) {
        long[] statfs = new long[16];
        Libc.statfs(Libc.string(directory), statfs);
        return statfs[0] == TMPFS_MAGIC ? MEMORY : DISK;
    }

    private static int cores() {
        return Runtime.getRuntime().availableProcessors();
    }
}
