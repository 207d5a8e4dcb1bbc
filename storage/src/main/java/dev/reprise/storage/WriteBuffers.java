package dev.reprise.storage;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;

/**
 * The buffers that writers open ports on. They stay for the life of the process, so that a port may leave one pinned:
 * unpinning holds up the program until its kernels are done.
 */
final class WriteBuffers {
    private static final Map<Integer, Deque<Staging>> IDLE = new HashMap<>();

    private WriteBuffers() {}

    /** @param bytes whole pages */
    static synchronized Staging take(int bytes) {
        Staging idle = idle(bytes).poll();
        return idle != null ? idle : new Staging(bytes);
    }

    static synchronized void give(Staging buffer) {
        idle(buffer.bytes.capacity()).push(buffer);
    }

    private static Deque<Staging> idle(int bytes) {
        return IDLE.computeIfAbsent(bytes, unused -> new ArrayDeque<>());
    }
}
