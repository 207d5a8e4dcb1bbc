package dev.reprise.storage;

import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;

/** The chunks that a draft's files hold already, by digest. Thread-safe. */
final class ChunkIndex {
    private static final int FEWEST = 1024;

    private final Scratch scratch;
    private final BitSet used = new BitSet();
    private final BitSet forgotten = new BitSet();
    private Digests digests;
    private ByteBuffer entries;
    /** Open addressing, at most half full. Each is an entry's index plus one. */
    private IntBuffer slots;

    private int count;

    ChunkIndex(Scratch scratch, int expected) {
        this.scratch = scratch;
        int capacity = Integer.highestOneBit(Math.max(FEWEST, expected) * 2 - 1);
        digests = new Digests(scratch, capacity);
        entries = scratch.take((long) capacity * Chunk.ENTRY_BYTES);
        slots = newSlots(capacity);
    }

    /** How many chunks have been added. */
    synchronized int count() {
        return count;
    }

    /** Adds the chunks of a region that have a digest and take room. */
    synchronized void addAll(StoredRegion region) {
        Digests theirs = region.digests;
        for (int chunk = 0; theirs != null && chunk < region.chunkCount; chunk++) {
            Chunk entry = Chunk.read(region.entries, chunk);
            if (!theirs.isBlank(chunk) && entry.encoding() != Chunk.CONSTANT) {
                add(theirs, chunk, entry);
            }
        }
    }

    /** Gives a digested chunk its entry if it need not be written, and returns whether it did. */
    synchronized boolean resolve(StoredRegion region, int chunk) {
        Digests theirs = Objects.requireNonNull(region.digests);
        if (theirs.isConstant(chunk)) {
            Chunk.constant(theirs.first(chunk)).write(region.entries, chunk);
            return true;
        }
        int found = slots.get(slotOf(theirs, chunk)) - 1;
        if (found < 0 || forgotten.get(found)) {
            return false;
        }
        used.set(found);
        Chunk.read(entries, found).write(region.entries, chunk);
        return true;
    }

    /** Resolves what it can of a digested region, and returns the other chunks. */
    synchronized int[] missing(StoredRegion region) {
        int[] missing = new int[region.chunkCount];
        int found = 0;
        for (int chunk = 0; chunk < region.chunkCount; chunk++) {
            if (!resolve(region, chunk)) {
                missing[found++] = chunk;
            }
        }
        return Arrays.copyOf(missing, found);
    }

    /** For when all that was resolved so far has been thrown away. */
    synchronized void clearUses() {
        used.clear();
    }

    /** Forgets those of a range of the added chunks that nothing has been resolved to, and returns them. */
    synchronized List<Chunk> forgetUnused(int from, int to) {
        List<Chunk> unused = new ArrayList<>();
        for (int index = used.nextClearBit(from); index < to; index = used.nextClearBit(index + 1)) {
            if (!forgotten.get(index)) {
                forgotten.set(index);
                unused.add(Chunk.read(entries, index));
            }
        }
        return unused;
    }

    private void add(Digests theirs, int chunk, Chunk entry) {
        if (count == slots.capacity() / 2) {
            grow();
        }
        digests.set(count, theirs, chunk);
        entry.write(entries, count);
        slots.put(slotOf(theirs, chunk), ++count);
    }

    private void grow() {
        digests = new Digests(
                scratch.take(2L * digests.bytes.capacity()).put(0, digests.bytes, 0, digests.bytes.capacity()));
        entries = scratch.take(2L * entries.capacity()).put(0, entries, 0, entries.capacity());
        slots = newSlots(2 * count);
        for (int index = 0; index < count; index++) {
            slots.put(slotOf(digests, index), index + 1);
        }
    }

    private IntBuffer newSlots(int capacity) {
        return scratch.take(2L * capacity * Integer.BYTES).asIntBuffer();
    }

    /** The slot that holds a digest, or the empty one where it belongs. */
    private int slotOf(Digests theirs, int chunk) {
        int mask = slots.capacity() - 1;
        int slot = (int) (theirs.first(chunk) >>> 16) & mask;
        while (slots.get(slot) != 0 && !digests.matches(slots.get(slot) - 1, theirs, chunk)) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }
}
