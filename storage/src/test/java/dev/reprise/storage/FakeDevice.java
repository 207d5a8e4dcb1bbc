package dev.reprise.storage;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.reprise.seam.Region;
import dev.reprise.seam.Scannable;
import dev.reprise.seam.Scanner;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;

/** Scannable memory in an array, with a limited spare, that counts what is drained from it. */
final class FakeDevice implements Scannable {
    final byte[] bytes;
    final AtomicLong drained = new AtomicLong();
    final AtomicLong drainedLive = new AtomicLong();
    int openScanners;
    /** Stands for the program, and runs after each scan. */
    Runnable afterScan = () -> {};

    private final int mostSpare;
    private int spare;

    FakeDevice(byte[] bytes, int mostSpare) {
        this.bytes = bytes;
        this.mostSpare = mostSpare;
    }

    void change(int chunk, long seed) {
        System.arraycopy(Samples.random(100, seed), 0, bytes, chunk * CHUNK_BYTES + 777, 100);
    }

    /** Takes a checkpoint, and scribbles over the memory between the pause and the commit. */
    Snapshot checkpoint(Store store) {
        byte[] atPause;
        Snapshot snapshot;
        drained.set(0);
        drainedLive.set(0);
        try (Draft draft = store.begin()) {
            draft.prepare(List.of(this), () -> false);
            afterScan = () -> {};
            draft.write(List.of(this));
            atPause = bytes.clone();
            Arrays.fill(bytes, (byte) 0x66);
            snapshot = draft.commit(Map.of());
        }
        spare = 0;
        System.arraycopy(atPause, 0, bytes, 0, bytes.length);
        store.prune();
        assertEquals(0, openScanners);
        return snapshot;
    }

    @Override
    public String name() {
        return "device";
    }

    @Override
    public long size() {
        return bytes.length;
    }

    @Override
    public Port open(ByteBuffer staging) {
        return (DrainPort) (offset, at, length) -> {
            drainedLive.addAndGet(length);
            counted(bytes).open(staging).drain(offset, at, length);
        };
    }

    private Region counted(byte[] memory) {
        return new Region() {
            @Override
            public String name() {
                return "copy";
            }

            @Override
            public long size() {
                return memory.length;
            }

            @Override
            public Port open(ByteBuffer staging) {
                return (DrainPort) (offset, at, length) -> {
                    drained.addAndGet(length);
                    staging.put(at, memory, (int) offset, length);
                };
            }
        };
    }

    @Override
    public Scanner scanner(ByteBuffer key) {
        int[] words = new Key(key).words;
        int[] all = Selection.range(0, bytes.length / CHUNK_BYTES);
        openScanners++;
        return new Scanner() {
            @Override
            public int borrow(int chunks) {
                spare = Math.max(spare, Math.min(chunks, mostSpare));
                return spare;
            }

            @Override
            public void digest(ByteBuffer digests) {
                Region unused = scan(all, digests);
            }

            @Override
            public Region copy(int[] chunks, ByteBuffer digests) {
                assertTrue(chunks.length <= spare);
                return scan(chunks, digests);
            }

            @Override
            public Region copyAll(ByteBuffer digests) {
                return copy(all, digests);
            }

            private Region scan(int[] chunks, ByteBuffer into) {
                byte[] copy = new byte[chunks.length * CHUNK_BYTES];
                Digests digests = new Digests(into);
                for (int i = 0; i < chunks.length; i++) {
                    ByteBuffer chunk = ByteBuffer.wrap(bytes).slice(chunks[i] * CHUNK_BYTES, CHUNK_BYTES);
                    chunk.get(0, copy, i * CHUNK_BYTES, CHUNK_BYTES);
                    if (chunk.slice(0, CHUNK_BYTES - 8).equals(chunk.slice(8, CHUNK_BYTES - 8))) {
                        digests.makeUp(i, Long.reverseBytes(chunk.getLong(0)), true);
                    } else {
                        digests.compute(i, chunk, words);
                    }
                }
                afterScan.run();
                return counted(copy);
            }

            @Override
            public boolean isRecalled() {
                return false;
            }

            @Override
            public void close() {
                openScanners--;
            }
        };
    }
}
