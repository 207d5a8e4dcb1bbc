package dev.reprise.storage;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.reprise.seam.Region;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** A region of ones that records who opens ports on it, and runs an action before each copy. */
final class WatchedRegion implements Region {
    final List<Thread> openedBy = new CopyOnWriteArrayList<>();
    final List<Thread> closedBy = new CopyOnWriteArrayList<>();
    private final String name;
    private final long size;
    private final Runnable beforeCopy;

    WatchedRegion(String name, long size, Runnable beforeCopy) {
        this.name = name;
        this.size = size;
        this.beforeCopy = beforeCopy;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public long size() {
        return size;
    }

    @Override
    public Port open(ByteBuffer staging) {
        assertEquals(0, staging.alignmentOffset(0, 4096));
        assertEquals(0, staging.capacity() % 4096);
        openedBy.add(Thread.currentThread());
        return new Port() {
            @Override
            public void drain(long offset, int at, int length) {
                beforeCopy.run();
                byte[] ones = new byte[length];
                Arrays.fill(ones, (byte) 1);
                staging.put(at, ones);
            }

            @Override
            public void fill(long offset, int at, int length) {
                beforeCopy.run();
            }

            @Override
            public void close() {
                closedBy.add(Thread.currentThread());
            }
        };
    }
}
