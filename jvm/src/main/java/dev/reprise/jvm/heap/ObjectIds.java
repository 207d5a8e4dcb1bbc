package dev.reprise.jvm.heap;

import static dev.reprise.jvm.vm.Internals.UNSAFE;

import dev.reprise.jvm.vm.IdentityHashes;

/**
 * Numbers objects in the order they are met. The index is off the heap, of which the job may have little to spare.
 *
 * <p>Cache misses in the index would take most of a capture's time. So an object that has no identity hash yet gets a
 * scrambled serial number, and the index is ordered by serial: this walk and later ones run through it in sequence.
 */
final class ObjectIds implements AutoCloseable {
    static final int NEW = -1;

    private static final int HASH_MASK = Integer.MAX_VALUE;

    /** Each is the other's inverse, modulo 2^31. */
    private static final int SCRAMBLE = 0x9E3779B1;

    private static final int UNSCRAMBLE = 0x0E8B2F51;

    /** Serials that differ only in this many low bits take the same detour round a taken cell. */
    private static final int RUN_BITS = 6;

    /** Starts anywhere, so that a restored JVM is unlikely to hand out the snapshot's hashes again. */
    private static int nextSerial = System.identityHashCode(new Object());

    private final Blocks objects = new Blocks();

    /** Open addressing. A cell holds an id plus one, or 0. */
    private long cells = 1 << 12;

    private long table = allocate(cells);

    /** The object's identity hash. */
    static int hash(Object object) {
        int spread = (nextSerial * SCRAMBLE) & HASH_MASK;
        int fresh = spread ^ (spread >>> Short.SIZE);
        if (fresh == 0 || IdentityHashes.installIfAbsent(object, fresh)) {
            nextSerial++;
        }
        return System.identityHashCode(object);
    }

    int size() {
        return objects.size();
    }

    Object get(int id) {
        return objects.get(id);
    }

    /** The object's id, or {@link #NEW}. */
    int find(Object object) {
        return UNSAFE.getInt(cellOf(object, hash(object))) - 1;
    }

    /** The object's id if it has one. Otherwise it gets the next, and the result is {@link #NEW}. */
    int findOrAdd(Object object, int hash) {
        long address = cellOf(object, hash);
        int cell = UNSAFE.getInt(address);
        if (cell != 0) {
            return cell - 1;
        }
        objects.add(object);
        UNSAFE.putInt(address, size());
        if (3L * size() > 2 * cells) {
            grow();
        }
        return NEW;
    }

    @Override
    public void close() {
        UNSAFE.freeMemory(table);
    }

    /** The address of the object's cell, or of the empty one where it belongs. */
    private long cellOf(Object object, int hash) {
        int serial = ((hash ^ (hash >>> Short.SIZE)) * UNSCRAMBLE) & HASH_MASK;
        long step = (((serial >>> RUN_BITS) * 0x9E3779B97F4A7C15L) >>> Integer.SIZE) | 1;
        for (long index = serial; ; index += step) {
            long address = table + (index & (cells - 1)) * Integer.BYTES;
            int cell = UNSAFE.getInt(address);
            if (cell == 0 || get(cell - 1) == object) {
                return address;
            }
        }
    }

    private void grow() {
        long old = table;
        long more = cells * (cells < 1 << 24 ? 4 : 2);
        table = allocate(more);
        cells = more;
        UNSAFE.freeMemory(old);
        for (int id = 0; id < size(); id++) {
            Object object = get(id);
            UNSAFE.putInt(cellOf(object, System.identityHashCode(object)), id + 1);
        }
    }

    private static long allocate(long cells) {
        long address = UNSAFE.allocateMemory(cells * Integer.BYTES);
        UNSAFE.setMemory(address, cells * Integer.BYTES, (byte) 0);
        return address;
    }
}
