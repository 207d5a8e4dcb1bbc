package dev.reprise.storage;

import java.util.ArrayDeque;
import java.util.Deque;

/**
 * The buffers that writers open ports on. They stay for the life of the process, so that a port may leave one pinned:
 * unpinning holds up the program until its kernels are done.
 */
final class WriteBuffers {
    /** A batch, after what is left of a page. */
    private static final int BYTES = Transfer.BATCH_BYTES + Staging.PAGE;

    private static final Deque<Staging> IDLE = new ArrayDeque<>();

    private WriteBuffers() {}

    static synchronized Staging take() {
        Staging idle = IDLE.poll();
        return idle != null ? idle : new Staging(BYTES);
    }

    static synchronized void give(Staging buffer) {
        IDLE.push(buffer);
    }
}
