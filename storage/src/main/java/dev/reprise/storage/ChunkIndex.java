package dev.reprise.storage;

import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;

/** The chunks that a draft's files hold already, by digest. Many threads may look up at once. */
final class ChunkIndex {
    private static final byte UNUSED = 0;
    private static final byte USED = 1;
    private static final byte FORGOTTEN = 2;

    private final Scratch scratch;
    private final ReadWriteLock lock = new ReentrantReadWriteLock();
    private final List<Added> added = new ArrayList<>();
    /** Open addressing, at most half full. Each is one plus a region's index in its high half, and a chunk's in the low. */
    private LongBuffer slots;

    private long chunks;

    /** A region whose chunks are in the index. */
    static final class Added {
        private final StoredRegion region;
        private final Digests digests;
        private final byte[] states;
        /** Whether all its chunks are stored, and stay. */
        private final boolean isWhole;

        private Added(StoredRegion region, boolean isWhole) {
            this.isWhole = isWhole;
            this.region = region;
            digests = region.requireDigests();
            states = new byte[region.chunkCount];
        }
    }

    ChunkIndex(Scratch scratch, long expectedChunks) {
        this.scratch = scratch;
        slots = slotsFor(expectedChunks);
    }

    /** Adds the chunks of a region that have a digest and take room. It must not change afterwards. */
    Added add(StoredRegion region, boolean isWhole) {
        lock.writeLock().lock();
        try {
            added.add(new Added(region, isWhole));
            chunks += region.chunkCount;
            int first = added.size() - 1;
            if (2 * chunks > slots.capacity()) {
                slots = slotsFor(2 * chunks);
                first = 0;
            }
            for (int index = first; index < added.size(); index++) {
                for (int chunk = 0; chunk < added.get(index).states.length; chunk++) {
                    enter(index, chunk);
                }
            }
            return added.get(added.size() - 1);
        } finally {
            lock.writeLock().unlock();
        }
    }

    /** Only for the thread that adds. */
    boolean isEmpty() {
        return added.isEmpty();
    }

    /**
     * Gives each digested chunk in a range its entry if it need not be written. Puts the others in an array, from
     * index {@code at} on, and returns how many they are.
     */
    int resolve(StoredRegion region, int from, int to, int[] missing, int at) {
        lock.readLock().lock();
        try {
            int found = 0;
            for (int chunk = from; chunk < to; ) {
                int resolved = resolveRun(region, chunk, to);
                chunk += resolved;
                if (resolved == 0) {
                    missing[at + found++] = chunk++;
                }
            }
            return found;
        } finally {
            lock.readLock().unlock();
        }
    }

    /** For when all that was resolved to these has been thrown away. */
    void clearUses(List<Added> regions) {
        for (Added region : regions) {
            for (int chunk = 0; chunk < region.states.length; chunk++) {
                region.states[chunk] &= FORGOTTEN;
            }
        }
    }

    /** Forgets the chunks of these that nothing has been resolved to, and returns them. */
    List<Chunk> forgetUnused(List<Added> regions) {
        List<Chunk> unused = new ArrayList<>();
        lock.writeLock().lock();
        try {
            for (Added region : regions) {
                for (int chunk = 0; chunk < region.states.length; chunk++) {
                    if (region.states[chunk] == UNUSED && isStored(region, chunk)) {
                        region.states[chunk] = FORGOTTEN;
                        unused.add(Chunk.read(region.region.entries, chunk));
                    }
                }
            }
            return unused;
        } finally {
            lock.writeLock().unlock();
        }
    }

    /** Returns how many chunks it resolved. Those after one that has not changed are mostly unchanged too. */
    private int resolveRun(StoredRegion region, int chunk, int limit) {
        Digests digests = region.requireDigests();
        if (digests.isConstant(chunk)) {
            Chunk.constant(digests.first(chunk)).write(region.entries, chunk);
            return 1;
        }
        long found = slots.get(slotOf(digests, chunk));
        int theirs = (int) found;
        if (found == 0 || holder(found).states[theirs] == FORGOTTEN) {
            return 0;
        }
        Added holder = holder(found);
        holder.states[theirs] = USED;
        int most = holder.isWhole ? Math.min(limit - chunk, holder.states.length - theirs) : 1;
        int run = digests.countMatching(chunk, holder.digests, theirs, most);
        region.entries.put(
                chunk * Chunk.ENTRY_BYTES, holder.region.entries, theirs * Chunk.ENTRY_BYTES, run * Chunk.ENTRY_BYTES);
        return run;
    }

    private void enter(int index, int chunk) {
        Added region = added.get(index);
        if (isStored(region, chunk)) {
            slots.put(slotOf(region.digests, chunk), (index + 1L) << Integer.SIZE | chunk);
        }
    }

    private static boolean isStored(Added region, int chunk) {
        return !region.digests.isBlank(chunk) && !Chunk.isConstant(region.region.entries, chunk);
    }

    private Added holder(long slot) {
        return added.get((int) (slot >>> Integer.SIZE) - 1);
    }

    private LongBuffer slotsFor(long count) {
        return scratch.take(4 * Long.highestOneBit(count + 1) * Long.BYTES)
                .order(ByteOrder.nativeOrder())
                .asLongBuffer();
    }

    /** The slot that holds a digest, or the empty one where it belongs. */
    private int slotOf(Digests digests, int chunk) {
        int mask = slots.capacity() - 1;
        for (int slot = (int) (digests.first(chunk) >>> 16) & mask; ; slot = (slot + 1) & mask) {
            long found = slots.get(slot);
            if (found == 0 || holder(found).digests.matches((int) found, digests, chunk)) {
                return slot;
            }
        }
    }
}
